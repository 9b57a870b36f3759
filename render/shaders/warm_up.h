#pragma once

#include "render/shaders/baked_scene.h"

namespace celsmith {

/// Needs the same pipelines as `baked`, but has one small mesh for each material and textures of one pixel.
std::shared_ptr<const BakedScene> warmUpSceneOf(const BakedScene& baked);

} // namespace celsmith
