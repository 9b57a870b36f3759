#pragma once

#include "core/scene/scene.h"

#include <span>

namespace celsmith {

/// Fills `Vertex::sheet`. `places` is from `weld`, and the hull normals must be there.
///
/// x is four times a code for the girth of the connected piece, which `hullMetres` reads. A piece whose back can be
/// seen, such as one with an open border or a room, adds 1 less the sine by which the faces round the vertex lean from
/// its hull normal; or 2 where it is flat or concave, and so has no silhouette. On such a piece, y is the sharpest
/// convex curvature there. `hullOverfill` reads those.
void markOpenSheets(std::span<Mesh> meshes, const std::vector<std::uint32_t>& places);

} // namespace celsmith
