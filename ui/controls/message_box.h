#pragma once

#include <QMessageBox>

namespace celsmith {

/// Shows its text as plain text, and deletes itself once closed.
inline QMessageBox* messageBox(QWidget* window, const QString& title, const QString& text,
                               QMessageBox::StandardButtons buttons) {
    auto* box = new QMessageBox(QMessageBox::Warning, title, text, buttons, window);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    return box;
}

} // namespace celsmith
