#pragma once

#include "core/import/reader/gltf/gltf_nodes.h"

namespace celsmith {

/// After the meshes, whose shapes the clips move.
void addGltfClips(GltfFile& file, const GltfNodes& nodes, SceneBuilder& builder);

} // namespace celsmith
