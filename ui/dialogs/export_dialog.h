#pragma once

#include "core/export/common/notes.h"
#include "ui/document/document.h"

#include <QDialog>

namespace celsmith {

/// Lists what is exact, approximated or dropped before an export. A click on a row selects its node.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    ExportDialog(Document& document, const QString& targetLabel, const std::vector<ExportNote>& notes, QWidget* parent);
};

} // namespace celsmith
