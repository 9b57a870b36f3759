#pragma once

#include "core/import/reader/gltf/gltf_textures.h"

namespace celsmith {

/// Fills the scene's materials, in the file's order and then glTF's default one. Only those in `used` are read, and
/// are named in that order. Gives the UV sets of each.
std::vector<UvSets> readGltfMaterials(GltfFile& file, const std::vector<size_t>& used, SceneBuilder& builder);

} // namespace celsmith
