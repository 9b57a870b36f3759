#pragma once

#include "core/import/reader/gltf/gltf_textures.h"

namespace celsmith {

/// `source` is a material's `VRMC_materials_mtoon`.
void readMToon1(const Json& source, GltfTextures& textures, ModelMaterial& material);
/// `source` is an entry of VRM 0.x's `materialProperties`.
void readMToon0(const Json& source, GltfTextures& textures, ModelMaterial& material);
/// Unity's queue numbers become their rank among those of the blended materials.
void rankMToon0Queues(Scene& scene);

} // namespace celsmith
