#pragma once

#include "core/scene/scene.h"

namespace celsmith {

// `up` is the world's up in the mesh's own space, as long as a metre is there.

/// With its normals turned by `amount` to point out of the mass of leaves within about `size` metres.
Mesh withMassNormals(Mesh mesh, glm::vec3 up, float size, float amount);

/// With each vertex's height in metres above the foot of its connected piece as its second U.
Mesh withRootHeights(Mesh mesh, glm::vec3 up);

} // namespace celsmith
