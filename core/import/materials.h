#pragma once

#include "core/import/gltf_file.h"
#include "core/import/source_format.h"
#include "core/scene/scene.h"

#include <assimp/scene.h>

namespace celsmith {

/// Fills the scene's materials and missing textures. Its path and instances must be set. `gltf` is null for other
/// formats.
void importMaterials(const aiScene& source, SourceFormat format, GltfFile* gltf, const QMap<QString, QString>& relinks,
                     Scene& scene);

} // namespace celsmith
