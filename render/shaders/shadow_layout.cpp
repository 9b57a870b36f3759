#include "render/shaders/shadow_layout.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <bit>

namespace celsmith {
namespace {

constexpr int largestAtlas = 8192;
/// Leaves the filter room at the border of a tile.
constexpr float border = 1.02f;

ShadowView sunView(const Light& light, const Bounds& casters, const Bounds& covered, int size) {
    const glm::mat4 toView = glm::inverse(aimedTransform(covered.centre(), -light.toLight));
    const glm::vec3 half = covered.transformed(toView).size() * 0.5f;
    const float side = std::max({half.x, half.y, covered.radius() * 1e-3f}) * border;
    const float depth = (casters.radius() + glm::distance(casters.centre(), covered.centre())) * border;
    return {toView, glm::ortho(-side, side, -side, side, -depth, depth), {0, 0, size, size}};
}

ShadowView lampView(const Light& light, glm::vec3 forward, float slope, const Bounds& casters, int size) {
    const float distance = glm::distance(light.position, casters.centre());
    const float farthest = distance + casters.radius();
    const float nearest = std::max((distance - casters.radius()) * 0.5f, farthest * 2e-3f);
    return {glm::inverse(aimedTransform(light.position, forward)),
            glm::perspective(2 * std::atan(slope * border), 1.0f, nearest, farthest),
            {0, 0, size, size}};
}

/// Aims at the casters instead of along the cone when they fill less of the view, which makes texels smaller.
ShadowView spotView(const Light& light, const Bounds& casters, int size) {
    const glm::vec3 toCasters = casters.centre() - light.position;
    const float angle = std::asin(std::min(casters.radius() / glm::length(toCasters), 1.0f));
    return angle < light.halfAngle ? lampView(light, toCasters, std::tan(angle), casters, size)
                                   : lampView(light, -light.toLight, std::tan(light.halfAngle), casters, size);
}

/// Squares whose sides are powers of two leave no gaps when laid along a Z curve from the largest down.
int pack(ShadowLayout& layout) {
    std::vector<QRect*> tiles;
    std::ranges::for_each(layout.views, [&](ShadowView& view) { tiles.push_back(&view.tile); });
    std::ranges::for_each(layout.details, [&](ShadowDetail& detail) { tiles.push_back(&detail.tile); });
    qint64 area = 0;
    for (const QRect* tile : tiles) {
        area += qint64(tile->width()) * tile->width();
    }
    const auto wanted = int(std::bit_ceil(unsigned(std::ceil(std::sqrt(double(area))))));
    const int shrink = std::max(wanted / largestAtlas, 1);
    std::ranges::stable_sort(tiles, std::greater(), &QRect::width);
    quint64 along = 0;
    for (QRect* tile : tiles) {
        const int side = tile->width() / shrink;
        QPoint corner;
        for (unsigned bit = 0; bit < 16; ++bit) {
            corner += QPoint(int((along >> (2 * bit) & 1U) << bit), int((along >> (2 * bit + 1) & 1U) << bit));
        }
        *tile = {corner, QSize(side, side)};
        along += quint64(side) * quint64(side);
    }
    return wanted / shrink;
}

} // namespace

ShadowView ShadowDetail::of(const ShadowView& whole) const {
    const glm::mat4 crop = glm::translate(glm::scale(glm::mat4(1), {1 / halfSide, 1 / halfSide, 1}), {-centre, 0});
    return {whole.toView, crop * whole.projection, tile};
}

void ShadowLayout::addDetails(std::vector<ShadowDetail> added) {
    details = std::move(added);
    // A detail must not halve every map to make room for itself.
    const auto areaOf = [](qint64 sum, const auto& map) { return sum + qint64(map.tile.width()) * map.tile.width(); };
    while (!details.empty() && std::ranges::fold_left(details, std::ranges::fold_left(views, qint64(0), areaOf),
                                                      areaOf) > qint64(largestAtlas) * largestAtlas) {
        details.pop_back();
    }
    fitsIn16Bits &= details.empty();
    atlasSize = pack(*this);
}

std::vector<ShadowView> ShadowLayout::maps() const {
    std::vector<ShadowView> all = views;
    for (const ShadowDetail& detail : details) {
        all.push_back(detail.of(views[detail.view]));
    }
    return all;
}

std::vector<int> numberShadowViews(const std::vector<Light>& lights) {
    std::vector<int> numbers;
    int count = 0;
    for (const Light& light : lights) {
        numbers.push_back(light.castsShadow ? count : -1);
        count += !light.castsShadow ? 0 : light.kind == LightKind::Point ? 6 : 1;
    }
    numbers.push_back(count);
    return numbers;
}

ShadowLayout layOutShadows(const std::vector<Light>& lights, const Bounds& casters, const Bounds& figures,
                           int largestMap) {
    const auto reachesSet = [](const Light& light) { return (light.groups & SetGroup) != 0; };
    // A light that follows the camera is drawn again in every frame of an orbit, so it gets a smaller map.
    const bool isAlone =
        std::ranges::count_if(lights, [&](const Light& it) { return it.castsShadow && reachesSet(it); }) == 1;
    ShadowLayout layout;
    for (const Light& light : lights) {
        const size_t first = layout.views.size();
        const int size = isAlone && reachesSet(light) && !light.followsCamera ? largestMap : 2048;
        layout.fitsIn16Bits &= !light.castsShadow || light.kind == LightKind::Sun;
        if (light.castsShadow && light.kind == LightKind::Point) {
            // In the order that `cubeFace` in shaders/passes/lights.glsl gives.
            for (int face = 0; face < 6; ++face) {
                glm::vec3 forward(0);
                forward[face / 2] = face % 2 == 0 ? 1 : -1;
                layout.views.push_back(lampView(light, forward, 1, casters, 1024));
            }
        } else if (light.castsShadow) {
            layout.views.push_back(
                light.kind == LightKind::Sun
                    ? sunView(light, casters, reachesSet(light) || figures.isEmpty() ? casters : figures, size)
                    : spotView(light, casters, size));
        }
        for (ShadowView& view : layout.views | std::views::drop(first)) {
            view.reachesSet = reachesSet(light);
        }
    }
    layout.atlasSize = pack(layout);
    return layout;
}

} // namespace celsmith
