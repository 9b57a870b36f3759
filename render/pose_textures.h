#pragma once

#include "core/shading/stage.h"
#include "render/gpu.h"

namespace celsmith {

/// Adds what shaders/passes/deform.glsl reads to `list`. The texture given back holds the pose.
Owned<QRhiTexture> bindPose(Gpu& gpu, const Stage& stage, BindingList& list);

} // namespace celsmith
