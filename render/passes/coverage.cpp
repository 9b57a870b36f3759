#include "render/passes/coverage.h"

namespace celsmith {
namespace {

/// The union of `areas` in whole blocks, which are coarse enough that it makes few rectangles.
QRegion inBlocks(std::ranges::range auto&& areas, QSize size) {
    constexpr int side = 32;
    QImage marked(size.width() / side + 1, size.height() / side + 1, QImage::Format_Grayscale8);
    marked.fill(0);
    for (const QRect& area : areas) {
        for (int y = area.top() / side; !area.isEmpty() && y <= area.bottom() / side; ++y) {
            std::fill(marked.scanLine(y) + area.left() / side, marked.scanLine(y) + area.right() / side + 1, 1);
        }
    }
    QRegion region;
    for (int y = 0; y < marked.height(); ++y) {
        const uchar* row = marked.constScanLine(y);
        for (const auto run : std::span(row, size_t(marked.width())) | std::views::split(uchar(0))) {
            region += QRect(int(run.data() - row) * side, y * side, int(run.size()) * side, side);
        }
    }
    return region;
}

} // namespace

Coverage::Coverage(const CompiledScene& compiled, const Patches& patches, const Camera& camera, const Crop& crop) {
    const QRect whole = crop.picture() & QRect({}, crop.tile.size());
    const glm::vec2 size(crop.whole.width(), crop.whole.height());
    const glm::mat4 toClip = camera.projection(size.x / size.y, compiled.bounds) * glm::inverse(camera.toWorld());
    const double margin = 4 + compiled.reachInPixels * size.y / referenceHeight;
    const auto areaOf = [&](Bounds bounds) {
        bounds.add(bounds.low - compiled.reachInMetres);
        bounds.add(bounds.high + compiled.reachInMetres);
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
    for (const Draw& draw : compiled.draws) {
        box |= ofDraws.emplace_back(draw.instance.bounds.isEmpty() ? QRect() : areaOf(draw.instance.bounds));
    }
    model = inBlocks(patches.model | std::views::transform(areaOf), crop.tile.size());
    all = model + inBlocks(patches.ground | std::views::transform(areaOf), crop.tile.size());
}

} // namespace celsmith
