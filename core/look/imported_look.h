#pragma once

#include "core/look/look.h"
#include "core/scene/scene.h"

namespace celsmith {

inline constexpr auto importedLookName = "imported";

bool hasMToon(const Scene& scene);
/// Has a material of editable nodes for each of the model's MToon and unlit materials.
Look importedLook(const Scene& scene);

} // namespace celsmith
