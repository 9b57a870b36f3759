#pragma once

#include "core/import/reader/assimp/assimp_file.h"

namespace celsmith {

/// After the meshes, whose shapes the clips move.
void addAssimpClips(const AssimpFile& file, SceneBuilder& builder);

} // namespace celsmith
