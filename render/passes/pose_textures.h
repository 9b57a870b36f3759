#pragma once

#include "core/compile/compiled_scene.h"
#include "render/gpu/gpu.h"

namespace celsmith {

/// Adds what shaders/passes/deform.glsl reads to `list`. The texture given back holds the pose.
Owned<QRhiTexture> bindPose(Gpu& gpu, const CompiledScene& compiled, BindingList& list);

} // namespace celsmith
