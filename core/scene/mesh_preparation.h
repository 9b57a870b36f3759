#pragma once

#include "core/scene/scene.h"

#include <span>

namespace celsmith {

/// Completes the meshes of one object: bounds, missing normals and tangents, hull normals and curvature.
/// They are taken together so that the hull does not split where two materials meet.
void prepareMeshes(std::span<Mesh> meshes);

} // namespace celsmith
