#pragma once

#include "core/look/look.h"
#include "core/scene/scene.h"

namespace celsmith {

inline constexpr auto importedLookName = "imported";

/// MToon, or those of PMX.
bool hasToonMaterials(const Scene& scene);
/// Has a material of editable nodes for each of the model's MToon, PMX and unlit materials.
Look importedLook(const Scene& scene);
/// Whether the look's graph is just that.
bool hasImportedGraph(const Look& look, const Scene& scene);

} // namespace celsmith
