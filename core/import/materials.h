#pragma once

#include "core/import/source_format.h"
#include "core/scene/scene.h"

struct aiScene;

namespace celsmith {

/// Fills the scene's materials and missing textures. Its path and instances must be set.
void importMaterials(const aiScene& source, SourceFormat format, Scene& scene);

} // namespace celsmith
