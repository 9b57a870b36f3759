#pragma once

#include <QRgb>
#include <QString>

#include <glm/glm.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>

namespace celsmith {

glm::vec3 srgbToLinear(glm::vec3 encoded);
glm::vec3 linearToSrgb(glm::vec3 linear);

/// A colour as the artist picks it: eight bits of sRGB a channel.
struct Color {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;

    /// Takes `#rrggbb` or `#rgb`, in either case, with or without the `#`.
    static std::optional<Color> fromHex(const QString& text);
    static Color fromLinear(glm::vec3 linear);
    static Color fromRgb(QRgb rgb) {
        return {std::uint8_t(qRed(rgb)), std::uint8_t(qGreen(rgb)), std::uint8_t(qBlue(rgb))};
    }
    QString hex() const;
    glm::vec3 linear() const;
    /// The largest difference in any channel.
    int distanceTo(Color other) const {
        return std::max({std::abs(red - other.red), std::abs(green - other.green), std::abs(blue - other.blue)});
    }

    bool operator==(const Color&) const = default;
};

} // namespace celsmith
