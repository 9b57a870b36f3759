#include "ui/controls/bar.h"

#include <QEvent>
#include <QTimer>

namespace celsmith {

bool Bar::event(QEvent* event) {
    const bool isHandled = QToolBar::event(event);
    if (event->type() == QEvent::Resize || event->type() == QEvent::LayoutRequest) {
        // The layout is still at work.
        QTimer::singleShot(0, this, &Bar::fitLabels);
    }
    return isHandled;
}

void Bar::fitLabels() {
    // A little more than a label takes, so that one which has come back is sure to fit.
    const auto roomFor = [](const QToolButton& button) {
        return button.fontMetrics().horizontalAdvance(button.text() + "    ");
    };
    QList<QToolButton*> buttons;
    int excess = sizeHint().width() - width();
    for (QAction* action : actions()) {
        if (auto* button = qobject_cast<QToolButton*>(widgetForAction(action));
            button && !action->icon().isNull() && action->priority() != QAction::LowPriority) {
            buttons << button;
            excess += button->toolButtonStyle() == Qt::ToolButtonIconOnly ? roomFor(*button) : 0;
        }
    }
    for (QToolButton* button : buttons) {
        button->setToolButtonStyle(excess > 0 ? Qt::ToolButtonIconOnly : Qt::ToolButtonTextBesideIcon);
        excess -= roomFor(*button);
    }
}

} // namespace celsmith
