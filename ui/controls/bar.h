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

protected:
    bool event(QEvent* event) override;

private:
    /// Where there is too little room, buttons give up their words from the left, so that none is pushed out.
    void fitLabels();
};

} // namespace celsmith
