#pragma once

#include <QMenu>
#include <QToolBar>
#include <QToolButton>

namespace celsmith {

/// The strip of buttons along the top of a panel.
class Bar : public QToolBar {
public:
    Bar() {
        setIconSize({16, 16});
        setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    }

    void addStretch() {
        auto* space = new QWidget;
        space->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
        addWidget(space);
    }

    void addMenu(QMenu* menu) {
        addAction(menu->menuAction());
        static_cast<QToolButton*>(widgetForAction(menu->menuAction()))->setPopupMode(QToolButton::InstantPopup);
    }
};

} // namespace celsmith
