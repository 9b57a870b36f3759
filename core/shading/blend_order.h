#pragma once

#include "core/shading/stage.h"

namespace celsmith {

/// The blended draws in the order to draw them: those that write depth first, then by queue offset, then from back to
/// front.
std::vector<size_t> blendOrder(const Stage& stage, const Camera& camera);

/// A draw's indices, with its triangles from back to front.
std::vector<std::uint32_t> sortedTriangles(const Stage& stage, const Draw& draw, const Camera& camera);

} // namespace celsmith
