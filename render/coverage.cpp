#include "render/coverage.h"

namespace celsmith {
namespace {

/// Coarse enough that thousands of draws make only a few rectangles.
QRect inBlocks(const QRect& area) {
    constexpr int side = 16;
    return area.isEmpty() ? area
                          : QRect(QPoint(area.left() / side, area.top() / side) * side,
                                  QPoint(area.right() / side + 1, area.bottom() / side + 1) * side - QPoint(1, 1));
}

} // namespace

Coverage::Coverage(const Stage& stage, const Camera& camera, const Crop& crop) {
    const QRect whole = crop.picture() & QRect({}, crop.tile.size());
    const glm::vec2 size(crop.whole.width(), crop.whole.height());
    const glm::mat4 toClip = camera.projection(size.x / size.y, stage.bounds) * glm::inverse(camera.toWorld());
    const double margin = 4 + stage.reachInPixels * size.y / referenceHeight;
    const auto areaOf = [&](Bounds bounds) {
        bounds.add(bounds.low - stage.reachInMetres);
        bounds.add(bounds.high + stage.reachInMetres);
        Bounds pixels;
        for (const glm::vec3 corner : bounds.corners()) {
            const glm::vec4 clip = toClip * glm::vec4(corner, 1);
            if (clip.w <= 0) {
                return whole;
            }
            const glm::vec2 place = glm::clamp(glm::vec2(clip.x, -clip.y) / clip.w, -2.0f, 2.0f);
            pixels.add(glm::vec3((place + 1.0f) * 0.5f * size, 0));
        }
        const QRectF box(QPointF(pixels.low.x, pixels.low.y), QPointF(pixels.high.x, pixels.high.y));
        return box.adjusted(-margin, -margin, margin, margin)
            .translated(-crop.tile.topLeft())
            .intersected(whole)
            .toAlignedRect();
    };
    for (const Draw& draw : stage.draws) {
        const QRect area =
            ofDraws.emplace_back(draw.instance.bounds.isEmpty() ? QRect() : areaOf(draw.instance.bounds));
        box |= area;
        (draw.instance.object < 0 ? all : model) += inBlocks(area);
    }
    all += model;
}

} // namespace celsmith
