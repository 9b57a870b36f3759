#pragma once

#include "core/import/reader/gltf/gltf_nodes.h"

namespace celsmith {

/// Reads the facing, humanoid bones, expressions and licence terms of VRM 0.x or 1.0. After the meshes.
void addVrm(const GltfFile& file, const GltfNodes& nodes, SceneBuilder& builder);

} // namespace celsmith
