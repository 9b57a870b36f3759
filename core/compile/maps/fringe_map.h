#pragma once

#include "core/scene/scene.h"

namespace celsmith {

/// Where hair lies over a model's face, seen from the upright axis of its head; or null if it has no hair. The shadow
/// of the fringe is this, moved away from the light. `cuts` are those of that model.
std::shared_ptr<const Image> bakeFringeMap(const Scene& scene, const Head& head,
                                           const std::vector<std::shared_ptr<const Cut>>& cuts);

} // namespace celsmith
