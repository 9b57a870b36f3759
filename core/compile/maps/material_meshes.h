#pragma once

#include "core/look/look.h"
#include "core/scene/scene.h"

namespace celsmith {

// Some nodes need other vertices than the model has. Each of these gives the same mesh for as long as it is in use.

std::shared_ptr<const Mesh> meshWithMassNormals(const Instance& instance, const Node& mass);
std::shared_ptr<const Mesh> meshWithRootHeights(const Instance& instance);
std::shared_ptr<const Mesh> meshWithEdgeFins(const Instance& instance);

} // namespace celsmith
