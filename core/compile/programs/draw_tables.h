#pragma once

#include "core/compile/compiled_scene.h"

namespace celsmith {

// Images of floats with two texels for each id of the geometry buffer, which `tableEntry` reads.

/// 1 for the draws that `parts` cover.
std::shared_ptr<const Image> maskTable(const Parts& parts, const CompiledScene& compiled);
/// See shaders/nodes/ink_edges.glsl.
std::shared_ptr<const Image> lineStyleTable(const CompiledScene& compiled);
/// The largest width scale in that table.
float widestLineStyle(const CompiledScene& compiled);

} // namespace celsmith
