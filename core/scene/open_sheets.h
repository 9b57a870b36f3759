#pragma once

#include "core/scene/scene.h"

#include <span>

namespace celsmith {

/// Fills `Vertex::sheet` on each connected piece whose back can be seen: one with an open border, or a room.
/// `places` is from `weld`, and the hull normals must be there.
///
/// x is 1 less the sine by which the faces round the vertex lean from its hull normal, or 2 where the sheet is flat
/// or concave, and so has no silhouette. y is the sharpest convex curvature there. `hullOverfill` reads both.
void markOpenSheets(std::span<Mesh> meshes, const std::vector<std::uint32_t>& places);

} // namespace celsmith
