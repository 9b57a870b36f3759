#pragma once

#include "core/base/color.h"

#include <QColor>
#include <QIcon>

namespace celsmith::theme {

// Greys with no tint, so that the colours of the picture read true.
inline constexpr QColor canvas(0x1b, 0x1b, 0x1b);
inline constexpr QColor panel(0x27, 0x27, 0x27);
inline constexpr QColor raised(0x33, 0x33, 0x33);
inline constexpr QColor field(0x1d, 0x1d, 0x1d);
inline constexpr QColor fill(0x4a, 0x4a, 0x4a);
inline constexpr QColor text(0xe2, 0xe2, 0xe2);
inline constexpr QColor dimText(0x9a, 0x9a, 0x9a);
inline constexpr QColor accent(0xf2, 0x9b, 0x4b);

void apply();

/// One of resources/icons.
QIcon icon(const QString& name);

/// Of a category of nodes.
QColor categoryColor(const QString& category);

inline QColor toQt(Color color) {
    return {color.red, color.green, color.blue};
}

inline Color fromQt(const QColor& color) {
    return {std::uint8_t(color.red()), std::uint8_t(color.green()), std::uint8_t(color.blue())};
}

} // namespace celsmith::theme
