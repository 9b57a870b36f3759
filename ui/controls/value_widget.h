#pragma once

#include "ui/controls/value_gesture.h"

namespace celsmith {

/// A value's row as a widget. The arrow keys nudge it, Return opens its editor, and its menu resets it.
class ValueWidget : public QWidget {
    Q_OBJECT

public:
    explicit ValueWidget(ValueAccess access);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    QRect screenRect() const { return {mapToGlobal(QPoint()), size()}; }

    ValueAccess m_access;
    std::unique_ptr<ValueGesture> m_gesture;
};

/// A row for the value; or for a vector, one for each axis.
QWidget* makeValueRows(const ValueAccess& access);

} // namespace celsmith
