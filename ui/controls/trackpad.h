#pragma once

#include <QNativeGestureEvent>
#include <QWheelEvent>

#include <optional>

namespace celsmith {

/// How far two fingers have moved. Only a trackpad's scrolling has phases; with Ctrl it zooms, as a wheel does.
inline std::optional<QPointF> swipeOf(const QEvent& event) {
    const auto* wheel = event.type() == QEvent::Wheel ? static_cast<const QWheelEvent*>(&event) : nullptr;
    if (!wheel || wheel->phase() == Qt::NoScrollPhase || wheel->modifiers().testFlag(Qt::ControlModifier)) {
        return std::nullopt;
    }
    return wheel->pixelDelta();
}

/// How much larger a pinch asks for things to be.
inline std::optional<double> pinchOf(const QEvent& event) {
    const auto* gesture =
        event.type() == QEvent::NativeGesture ? static_cast<const QNativeGestureEvent*>(&event) : nullptr;
    if (!gesture || gesture->gestureType() != Qt::ZoomNativeGesture) {
        return std::nullopt;
    }
    return std::exp(gesture->value());
}

} // namespace celsmith
