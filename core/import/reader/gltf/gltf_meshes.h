#pragma once

#include "core/import/reader/gltf/gltf_nodes.h"

namespace celsmith {

/// Adds the meshes of the nodes, with their materials, shapes, skins and GPU instances. The file must last until the
/// builder has finished.
void addGltfMeshes(GltfFile& file, const GltfNodes& nodes, SceneBuilder& builder);

} // namespace celsmith
