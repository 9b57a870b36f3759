#pragma once

#include "ui/controls/value_access.h"

#include <QWidget>

namespace celsmith {

/// A press on a value's row, on a node or in the inspector. Dragging slides a number; a click opens its editor.
class ValueGesture {
public:
    /// `rect` is the row on the screen, and `press` a point on the screen.
    ValueGesture(ValueAccess access, const QRect& rect, QPointF press);
    ~ValueGesture();
    ValueGesture(const ValueGesture&) = delete;
    ValueGesture& operator=(const ValueGesture&) = delete;

    /// Shift slides ten times finer.
    void drag(QPointF to, Qt::KeyboardModifiers modifiers);
    void release(QWidget* host);

private:
    ValueAccess m_access;
    QRect m_rect;
    double m_lastX;
    std::optional<double> m_sliding;
};

/// Types a number, picks a colour, choice or file, or flips a switch.
void openEditor(const ValueAccess& access, const QRect& screenRect, QWidget* host);

/// Moves a number by hundredths of its slider, or by its step.
void nudge(const ValueAccess& access, int steps);

} // namespace celsmith
