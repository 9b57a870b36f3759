#pragma once

#include "ui/controls/bar.h"
#include "ui/document/document.h"

namespace celsmith {

/// The brush's settings, shown while it is on.
class BrushBar : public Bar {
    Q_OBJECT

public:
    explicit BrushBar(Document& document);
};

} // namespace celsmith
