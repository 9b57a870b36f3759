#pragma once

#include "core/compile/compiled_scene.h"

namespace celsmith {

// Images of floats with two texels for each id of the geometry buffer, which `tableEntry` reads.

inline constexpr auto lineStyleTableName = "line_styles";

/// 1 for the draws that `parts` cover.
std::shared_ptr<const Image> maskTable(const Parts& parts, const CompiledScene& compiled);
/// The two texels of the Line Style with that index in the look, or of none, but for the material and the object.
std::array<glm::vec4, 2> lineStyleEntry(const CompiledScene& compiled, std::optional<size_t> style);

/// See shaders/nodes/ink_edges.glsl.
std::shared_ptr<const Image> lineStyleTable(const CompiledScene& compiled);
/// The largest width scale in that table.
float widestLineStyle(const CompiledScene& compiled);

} // namespace celsmith
