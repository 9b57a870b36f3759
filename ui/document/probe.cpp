#include "ui/document/probe.h"

#include <QFloat16>

namespace celsmith {
namespace {

QPoint pixelAt(const QImage& image, QPointF place) {
    return {int(place.x() * image.width()), int(place.y() * image.height())};
}

std::optional<float> levelAt(const QImage& light, QPoint pixel) {
    if (!light.valid(pixel)) {
        return std::nullopt;
    }
    const qfloat16* texel =
        reinterpret_cast<const qfloat16*>(light.constScanLine(pixel.y())) + qsizetype(4) * pixel.x();
    const float surface = texel[2];
    return surface > 0.5f ? std::optional(float(texel[0]) / surface) : std::nullopt;
}

} // namespace

void Probe::want() {
    if (!std::exchange(m_wanted, true)) {
        emit wanted();
    }
}

void Probe::setColors(const QImage& colors) {
    m_colors = colors;
    emit changed();
}

void Probe::setLight(const QImage& light) {
    m_light = light;
    m_levels.clear();
    const int stride = light.height() / 256 + 1;
    for (int y = 0; y < light.height(); y += stride) {
        for (int x = 0; x < light.width(); x += stride) {
            if (const auto level = levelAt(light, {x, y})) {
                m_levels.push_back(*level);
            }
        }
    }
    std::ranges::sort(m_levels);
    emit changed();
}

std::optional<QColor> Probe::colorAt(QPointF place) const {
    const QPoint pixel = pixelAt(m_colors, place);
    return m_colors.valid(pixel) ? std::optional(m_colors.pixelColor(pixel)) : std::nullopt;
}

std::optional<float> Probe::lightAt(QPointF place) const {
    return levelAt(m_light, pixelAt(m_light, place));
}

} // namespace celsmith
