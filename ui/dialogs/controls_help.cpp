#include "ui/dialogs/controls_help.h"

#include "core/base/files.h"
#include "ui/controls/theme.h"

#include <QDialog>
#include <QTextBrowser>
#include <QTextTable>
#include <QVBoxLayout>

namespace celsmith {

void showControlsHelp(QWidget* window) {
    auto* page = new QTextBrowser;
    page->setFrameShape(QFrame::NoFrame);
    page->document()->setDocumentMargin(16);
    page->setMarkdown(builtInText("resources/controls.md"));
    for (QTextFrame* frame : page->document()->rootFrame()->childFrames()) {
        auto* table = qobject_cast<QTextTable*>(frame);
        QTextTableFormat format;
        format.setBorder(0);
        format.setCellPadding(3);
        format.setBottomMargin(12);
        format.setColumnWidthConstraints({QTextLength(QTextLength::FixedLength, 210), QTextLength()});
        table->setFormat(format);
        QTextCursor heading = table->cellAt(0, 0).firstCursorPosition();
        heading.setBlockFormat({});
        heading.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
        QTextCharFormat accent;
        accent.setForeground(theme::accent);
        heading.mergeCharFormat(accent);
    }
    auto* dialog = new QDialog(window);
    dialog->setWindowTitle(QDialog::tr("Mouse and Keys"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    (new QVBoxLayout(dialog))->addWidget(page);
    dialog->layout()->setContentsMargins({});
    dialog->resize(680, 620);
    dialog->show();
}

} // namespace celsmith
