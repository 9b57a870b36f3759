#pragma once

#include <QString>

#include <glm/glm.hpp>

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
    QString hex() const;
    glm::vec3 linear() const;
    bool operator==(const Color&) const = default;
};

} // namespace celsmith
