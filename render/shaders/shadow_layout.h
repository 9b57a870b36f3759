#pragma once

#include "core/compile/rig.h"

#include <QRect>

namespace celsmith {

struct ShadowView {
    glm::mat4 toView;
    glm::mat4 projection; ///< To OpenGL's clip space.
    QRect tile;
    bool reachesSet = true;

    /// In metres; for a lamp, at a distance of one metre.
    float texel() const { return 2 / (projection[0][0] * float(tile.width())); }
    bool isOfSun() const { return projection[3][3] == 1; }
    bool operator==(const ShadowView&) const = default;
};

/// A square of a view, in its clip space, drawn again in a map of its own.
struct ShadowDetail {
    size_t view = 0;
    glm::vec2 centre{0};
    float halfSide = 1;
    QRect tile;

    ShadowView of(const ShadowView& whole) const;
    bool operator==(const ShadowDetail&) const = default;
};

inline constexpr size_t mostShadowDetails = 12;
/// On each side. Half of it is room for the filter, and half for the lift off the surface.
inline constexpr float detailMarginInTexels = 16;

inline constexpr size_t mostShadowViews = 6 * mostShadowedPointLights + mostLights;

/// For each light, the number of its first shadow view or -1; then the number of views in all.
std::vector<int> numberShadowViews(const std::vector<Light>& lights);

/// Where each light's shadow maps lie in one atlas.
struct ShadowLayout {
    std::vector<ShadowView> views;
    std::vector<ShadowDetail> details;
    int atlasSize = 1;
    /// A sun's depth is linear, so its steps in 16 bits are far smaller than a texel. A lamp's are not, nor a detail's.
    bool fitsIn16Bits = true;

    /// Packs all the maps anew.
    void addDetails(std::vector<ShadowDetail> added);
    /// The views, and then the details as views.
    std::vector<ShadowView> maps() const;
    bool operator==(const ShadowLayout&) const = default;
};

/// A light that does not shine on the set has its map fitted to `figures`, and takes nothing from the others' maps.
ShadowLayout layOutShadows(const std::vector<Light>& lights, const Bounds& casters, const Bounds& figures,
                           int largestMap);

} // namespace celsmith
