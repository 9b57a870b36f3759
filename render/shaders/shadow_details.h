#pragma once

#include "core/scene/camera.h"
#include "render/shaders/shadow_layout.h"

#include <span>

namespace celsmith {

/// What is looked at, and so where shadows must be as sharp as the picture.
struct ShadowReceivers {
    Camera camera;
    QSize picture;
    std::span<const Bounds> boxes;
};

/// Parts of `views` that need a map of their own, with the side `size`, for a texel to be smaller than a pixel. Those
/// of one view that overlap come finest first. There are at most `mostShadowDetails`, and none where the views will do.
///
/// The camera's frustum is cut into cells, and those that meet a receiver are gathered as each light sees them.
std::vector<ShadowDetail> chooseShadowDetails(std::span<const ShadowView> views, const ShadowReceivers& receivers,
                                              int size);

/// The part of each view that holds `subject`, where that is small. It does not depend on the camera.
std::vector<ShadowDetail> shadowDetailsOf(std::span<const ShadowView> views, const Bounds& subject, int size);

} // namespace celsmith
