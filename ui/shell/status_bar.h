#pragma once

#include "ui/tasks/files.h"
#include "ui/viewport/viewport.h"

#include <QStatusBar>

namespace celsmith {

/// Progress, refusals, problems with the look, and the size and speed of the picture.
class StatusBar : public QStatusBar {
    Q_OBJECT

public:
    StatusBar(Document& document, Files& files, Viewport& viewport);
};

} // namespace celsmith
