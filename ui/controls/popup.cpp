#include "ui/controls/popup.h"

#include <QKeyEvent>
#include <QScreen>

namespace celsmith {

Popup::Popup(QWidget* host) : QFrame(host->window(), Qt::Popup) {
    setObjectName("popup");
    setAttribute(Qt::WA_DeleteOnClose);
}

void Popup::showAt(QPoint topLeft) {
    if (!testAttribute(Qt::WA_Resized)) {
        adjustSize();
    }
    const QRect room = parentWidget()->screen()->availableGeometry();
    move(std::max(room.left(), std::min(topLeft.x(), room.right() - width())),
         std::max(room.top(), std::min(topLeft.y(), room.bottom() - height())));
    show();
}

void Popup::keyPressEvent(QKeyEvent* event) {
    m_cancelled = event->matches(QKeySequence::Cancel);
    QFrame::keyPressEvent(event);
}

void Popup::closeEvent(QCloseEvent* event) {
    emit closed(m_cancelled);
    QFrame::closeEvent(event);
}

QMenu* transientMenu(QWidget* host) {
    auto* menu = new QMenu(host->window());
    menu->setAttribute(Qt::WA_DeleteOnClose);
    return menu;
}

} // namespace celsmith
