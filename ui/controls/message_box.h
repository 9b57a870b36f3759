#pragma once

#include <QInputDialog>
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

inline bool confirm(QWidget* window, const QString& title, const QString& question) {
    return messageBox(window, title, question, QMessageBox::Yes | QMessageBox::Cancel)->exec() == QMessageBox::Yes;
}

/// A pattern such as `View %1`, with a number that gives none of the names that are taken.
inline QString nextName(const QString& pattern, const QStringList& taken) {
    qsizetype number = taken.size() + 1;
    while (taken.contains(pattern.arg(number))) {
        ++number;
    }
    return pattern.arg(number);
}

/// Empty if the artist gives none.
inline QString askName(QWidget* window, const QString& title, const QString& present = {}) {
    return QInputDialog::getText(window, title, QObject::tr("Name:"), QLineEdit::Normal, present).simplified();
}

} // namespace celsmith
