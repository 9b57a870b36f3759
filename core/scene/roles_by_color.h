#pragma once

#include "core/scene/scene.h"

namespace celsmith {

/// Finds the face, the hair and the skin that names did not, as within one atlas, by the colours of whole UV islands.
/// `bones` has, for each object, the role of what it moves.
void refineByColor(Scene& scene, const std::vector<Role>& bones);

} // namespace celsmith
