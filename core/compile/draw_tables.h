#pragma once

#include "core/compile/stage.h"

namespace celsmith {

// Images of floats with two texels for each id of the geometry buffer, which `tableEntry` reads.

/// 1 for the draws that `parts` cover.
std::shared_ptr<const Image> maskTable(const Stage& stage, const Parts& parts);
/// See shaders/nodes/ink_edges.glsl.
std::shared_ptr<const Image> lineStyleTable(const Stage& stage);
/// The largest width scale in that table.
float widestLineStyle(const Stage& stage);

} // namespace celsmith
