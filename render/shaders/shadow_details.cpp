#include "render/shaders/shadow_details.h"

#include <algorithm>

namespace celsmith {
namespace {

/// In pixels: a texel of a whole view may be this large, and one of a detail should be no larger.
constexpr float coarsestTexel = 0.75f;
constexpr float wantedTexel = 0.4f;
constexpr int cellsAcross = 4;
constexpr float mostSlabs = 256;

Bounds overlapOf(const Bounds& a, const Bounds& b) {
    const Bounds both{glm::max(a.low, b.low), glm::min(a.high, b.high)};
    return glm::any(glm::greaterThan(both.low, both.high)) ? Bounds() : both;
}

/// A piece of the frustum that holds something.
struct Cell {
    std::array<glm::vec3, 8> corners;
    Bounds filled;
    float pixel = 0; ///< In metres.
};

/// The same as a light sees it, in its clip space.
struct Patch {
    Bounds area;
    float pixel = 0;
};

class Frustum {
public:
    explicit Frustum(const ShadowReceivers& receivers)
        : m_receivers(receivers), m_toWorld(receivers.camera.toWorld()),
          m_focus(float(glm::distance(receivers.camera.eye, receivers.camera.target))) {}

    /// The room in front of what is looked at is mostly empty, and must not take all the maps.
    float pixelAt(float depth) const {
        return heightAt(std::max(depth, m_focus / 2)) / float(m_receivers.picture.height());
    }

    std::vector<Cell> filledCells() const {
        const glm::mat4 toView = glm::inverse(m_toWorld);
        std::vector<Bounds> seen;
        Bounds all;
        for (const Bounds& box : m_receivers.boxes) {
            all.add(seen.emplace_back(box.transformed(toView)));
        }
        const float nearest = std::max(-all.high.z, m_focus * 0.01f);
        const float farthest = -all.low.z;
        std::vector<Cell> cells;
        for (float from = nearest; from < farthest;) {
            const float thinnest = std::max(from * std::log(farthest / nearest) / mostSlabs, from * 1e-4f);
            const float to = from + std::max(heightAt(from) / cellsAcross, thinnest);
            const glm::vec2 half = halfSizeAt(to);
            std::vector<Bounds> inSlab;
            for (const auto& [box, inView] : std::views::zip(m_receivers.boxes, seen)) {
                if (!overlapOf(inView, {{-half, -to}, {half, -from}}).isEmpty()) {
                    inSlab.push_back(box);
                }
            }
            for (int index = 0; index < cellsAcross * cellsAcross && !inSlab.empty(); ++index) {
                if (const Cell cell = cellAt({index % cellsAcross, index / cellsAcross}, from, to, inSlab);
                    !cell.filled.isEmpty()) {
                    cells.push_back(cell);
                }
            }
            from = to;
        }
        return cells;
    }

private:
    float heightAt(float depth) const {
        const Camera& camera = m_receivers.camera;
        return float(camera.isOrthographic() ? camera.orthoHeight : 2 * std::tan(glm::radians(camera.fov) / 2) * depth);
    }
    glm::vec2 halfSizeAt(float depth) const {
        return glm::vec2(float(m_receivers.picture.width()) / float(m_receivers.picture.height()), 1) *
               heightAt(depth) / 2.0f;
    }

    Cell cellAt(glm::ivec2 place, float from, float to, const std::vector<Bounds>& boxes) const {
        Cell cell{.pixel = pixelAt(from)};
        Bounds whole;
        for (unsigned i = 0; i < cell.corners.size(); ++i) {
            const float depth = i < 4 ? from : to;
            const glm::vec2 across = (glm::vec2(place) + glm::vec2(i & 1U, i >> 1U & 1U)) * (2.0f / cellsAcross) - 1.0f;
            whole.add(cell.corners[i] = m_toWorld * glm::vec4(across * halfSizeAt(depth), -depth, 1));
        }
        for (const Bounds& box : boxes) {
            cell.filled.add(overlapOf(whole, box));
        }
        return cell;
    }

    const ShadowReceivers& m_receivers;
    glm::mat4 m_toWorld;
    float m_focus;
};

/// Empty if a point is behind a lamp. Its Z holds the points' W.
Bounds projected(const ShadowView& view, const std::array<glm::vec3, 8>& points) {
    const glm::mat4 toClip = view.projection * view.toView;
    Bounds area;
    for (const glm::vec3 point : points) {
        const glm::vec4 clip = toClip * glm::vec4(point, 1);
        if (clip.w <= 0) {
            return {};
        }
        area.add(glm::vec3(glm::vec2(clip) / clip.w, clip.w));
    }
    return area;
}

/// Patches that one map would cover.
struct Group {
    Group(size_t view, std::vector<Patch> held) : view(view), patches(std::move(held)) {
        for (const Patch& patch : patches) {
            area.add(patch.area);
            pixel = std::min(pixel, patch.pixel);
        }
    }

    float side() const { return std::max(area.size().x, area.size().y); }
    float pixelsAcross() const { return side() / pixel; }

    size_t view;
    std::vector<Patch> patches;
    Bounds area;
    float pixel = std::numeric_limits<float>::max();
};

/// Cuts it along either side, or between near and far: whichever leaves the larger half smallest.
std::optional<std::pair<Group, Group>> halvesOf(const Group& group) {
    const auto larger = [](const std::pair<Group, Group>& it) {
        return std::max(it.first.pixelsAcross(), it.second.pixelsAcross());
    };
    std::optional<std::pair<Group, Group>> best;
    for (int axis = 0; axis < 3; ++axis) {
        const auto key = [axis](const Patch& patch) {
            return axis < 2 ? patch.area.centre()[axis] : std::log(patch.pixel);
        };
        const auto [least, most] = std::ranges::minmax(group.patches | std::views::transform(key));
        std::array<std::vector<Patch>, 2> sides;
        for (const Patch& patch : group.patches) {
            sides[key(patch) <= (least + most) / 2 ? 0 : 1].push_back(patch);
        }
        if (const std::pair halves{Group(group.view, sides[0]), Group(group.view, sides[1])};
            !sides[1].empty() && (!best || larger(halves) < larger(*best))) {
            best = halves;
        }
    }
    return best;
}

ShadowDetail detailOf(size_t view, const Bounds& area, int size) {
    const float side = std::max({area.size().x, area.size().y, 1e-5f}) * (1 + 2 * detailMarginInTexels / float(size));
    return {view, glm::vec2(area.centre()), side / 2, {0, 0, size, size}};
}

/// Of the views that reach the set, or of the others.
std::vector<ShadowDetail> detailsOfViews(std::span<const ShadowView> views, bool ofSet, std::span<const Cell> cells,
                                         int size, size_t most) {
    const Bounds map{{-1, -1, 0}, {1, 1, std::numeric_limits<float>::max()}};
    std::vector<Group> groups;
    for (size_t index = 0; index < views.size() && groups.size() < most; ++index) {
        const ShadowView& view = views[index];
        std::vector<Patch> patches;
        for (const Cell& cell : view.reachesSet == ofSet ? cells : std::span<const Cell>()) {
            const Bounds area =
                overlapOf(overlapOf(projected(view, cell.corners), projected(view, cell.filled.corners())), map);
            if (!area.isEmpty() && view.texel() * area.high.z > coarsestTexel * cell.pixel) {
                patches.push_back({area, cell.pixel * view.projection[0][0] / area.high.z});
            }
        }
        if (!patches.empty()) {
            groups.emplace_back(index, std::move(patches));
        }
    }
    while (!groups.empty() && groups.size() < most) {
        Group& worst = *std::ranges::max_element(groups, {}, &Group::pixelsAcross);
        const auto halves = worst.pixelsAcross() > wantedTexel * float(size) ? halvesOf(worst) : std::nullopt;
        if (!halves) {
            break;
        }
        worst = halves->first;
        groups.push_back(halves->second);
    }
    std::ranges::sort(groups, {}, &Group::side);
    std::vector<ShadowDetail> details;
    for (const Group& group : groups) {
        if (group.side() / float(size) < 2 / float(views[group.view].tile.width())) {
            details.push_back(detailOf(group.view, group.area, size));
        }
    }
    return details;
}

} // namespace

std::vector<ShadowDetail> chooseShadowDetails(std::span<const ShadowView> views, const ShadowReceivers& receivers,
                                              int size) {
    const Frustum frustum(receivers);
    const auto isFineAnywhere = [&](const ShadowView& view) {
        return view.isOfSun() && view.texel() <= coarsestTexel * frustum.pixelAt(0);
    };
    if (std::ranges::all_of(views, isFineAnywhere)) {
        return {};
    }
    const std::vector<Cell> cells = frustum.filledCells();
    // The set's share is fixed, so that a light for the figures changes none of its shadows.
    std::vector<ShadowDetail> details = detailsOfViews(views, true, cells, size, mostShadowDetails - 1);
    details.append_range(detailsOfViews(views, false, cells, size, mostShadowDetails - details.size()));
    return details;
}

std::vector<ShadowDetail> shadowDetailsOf(std::span<const ShadowView> views, const Bounds& subject, int size) {
    constexpr float largestWorthAMap = 0.5f;
    std::vector<ShadowDetail> details;
    for (size_t view = 0; view < views.size() && details.size() < mostShadowDetails; ++view) {
        if (const Bounds area = projected(views[view], subject.corners());
            views[view].isOfSun() && std::max(area.size().x, area.size().y) < largestWorthAMap) {
            details.push_back(detailOf(view, area, size));
        }
    }
    return details;
}

} // namespace celsmith
