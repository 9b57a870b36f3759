#pragma once

#include "render/output/exr.h"
#include "render/output/still.h"

namespace celsmith {

/// The depth where nothing is drawn, as Blender has it.
inline constexpr float depthOfNothing = 1e10f;

/// What was prepared, in premultiplied linear light; and with `hasPasses` the layers of docs/compositing.md.
Result<FloatImage> renderLayers(StillRenderer& renderer, const Camera& camera, bool hasPasses,
                                const Progress& progress = {});

} // namespace celsmith
