#include "core/base/color.h"

#include <QColor>
#include <QRegularExpression>

namespace celsmith {

glm::vec3 srgbToLinear(glm::vec3 encoded) {
    return glm::mix(glm::pow((encoded + 0.055f) / 1.055f, glm::vec3(2.4f)), encoded / 12.92f,
                    glm::lessThanEqual(encoded, glm::vec3(0.04045f)));
}

glm::vec3 linearToSrgb(glm::vec3 linear) {
    return glm::mix(1.055f * glm::pow(linear, glm::vec3(1.0f / 2.4f)) - 0.055f, linear * 12.92f,
                    glm::lessThanEqual(linear, glm::vec3(0.0031308f)));
}

std::optional<Color> Color::fromHex(const QString& text) {
    static const QRegularExpression pattern("^#?((?:[0-9a-fA-F]{3}){1,2})$");
    const auto match = pattern.match(text.trimmed());
    if (!match.hasMatch()) {
        return std::nullopt;
    }
    const QColor color = QColor::fromString("#" + match.captured(1));
    return Color{std::uint8_t(color.red()), std::uint8_t(color.green()), std::uint8_t(color.blue())};
}

QString Color::hex() const {
    return QColor(red, green, blue).name();
}

glm::vec3 Color::linear() const {
    return srgbToLinear(glm::vec3(red, green, blue) / 255.0f);
}

Color Color::fromLinear(glm::vec3 linear) {
    const glm::vec3 steps = glm::round(linearToSrgb(glm::clamp(linear, 0.0f, 1.0f)) * 255.0f);
    return {std::uint8_t(steps.r), std::uint8_t(steps.g), std::uint8_t(steps.b)};
}

} // namespace celsmith
