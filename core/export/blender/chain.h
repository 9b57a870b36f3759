#pragma once

#include "core/compile/compiled_scene.h"
#include "core/export/blender/library.h"

namespace celsmith::blender {

/// The screen chain as a compositor group with one output, and what it needs of the render; null without a chain.
/// Its loops are unrolled for a picture of that height, or less.
Json printChain(const CompiledScene& compiled, const Camera& camera, int height, Library& library);

} // namespace celsmith::blender
