#pragma once

#include "render/shaders/baked_stage.h"

namespace celsmith {

/// Needs the same pipelines as `baked`, but has one small mesh for each material and textures of one pixel.
std::shared_ptr<const BakedStage> understudyOf(const BakedStage& baked);

} // namespace celsmith
