#pragma once

#include "core/import/reader/assimp/assimp_file.h"

namespace celsmith {

void addAssimpMaterials(const AssimpFile& file, SceneBuilder& builder);

} // namespace celsmith
