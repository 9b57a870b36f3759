#include "render/passes/coverage.h"

namespace celsmith {

void Coverage::update(const CompiledScene& compiled, Reach reach, const Camera& camera, const Crop& crop) {
    constexpr int spare = 4;
    m_margin = spare + int(std::ceil(reach.pixels * double(crop.whole.height()) / referenceHeight));
    // In powers of two, so that a slider seldom changes it.
    const float metres = reach.metres > 0 ? std::exp2(std::ceil(std::log2(reach.metres))) : 0;
    if (m_posed.lock() != compiled.posed || m_camera != camera || m_crop != crop || m_metres != metres) {
        m_posed = compiled.posed;
        m_camera = camera;
        m_crop = crop;
        m_metres = metres;
        project(*compiled.posed);
    }
}

void Coverage::project(const PosedScene& posed) {
    const glm::vec2 size(m_crop.whole.width(), m_crop.whole.height());
    const glm::mat4 toClip = m_camera.projection(size.x / size.y, posed.bounds) * glm::inverse(m_camera.toWorld());
    const auto areaOf = [&](const Bounds& bounds) {
        Bounds pixels;
        for (const glm::vec3 corner : Bounds{bounds.low - m_metres, bounds.high + m_metres}.corners()) {
            const glm::vec4 clip = toClip * glm::vec4(corner, 1);
            if (clip.w <= 0) {
                return m_crop.picture();
            }
            const glm::vec2 place = glm::clamp(glm::vec2(clip.x, -clip.y) / clip.w, -2.0f, 2.0f);
            pixels.add(glm::vec3(glm::floor((place + 1.0f) * 0.5f * size), 0));
        }
        return QRect(QPoint(int(pixels.low.x), int(pixels.low.y)), QPoint(int(pixels.high.x), int(pixels.high.y)))
            .translated(-m_crop.tile.topLeft());
    };
    m_ofDraws.clear();
    m_all = m_model = {};
    for (const Draw& draw : posed.draws) {
        const QRect area =
            m_ofDraws.emplace_back(draw.instance.bounds.isEmpty() ? QRect() : areaOf(draw.instance.bounds));
        m_all |= area;
        m_model |= draw.instance.object < 0 ? QRect() : area;
    }
}

QRect Coverage::widened(const QRect& area) const {
    return area.isNull() ? area
                         : area.adjusted(-m_margin, -m_margin, m_margin, m_margin) & m_crop.picture() &
                               QRect({}, m_crop.tile.size());
}

} // namespace celsmith
