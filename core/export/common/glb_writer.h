#pragma once

#include "core/compile/compiled_scene.h"
#include "core/import/gltf_file.h"

namespace celsmith {

/// Whether meshes that deform have their `restVertices` in TEXCOORD_6 and 7.
enum class RestVertices { Omitted, Written };

/// The compiled meshes under the model's own hierarchy, in its pose, with its skins, blend shapes and clips.
/// Hull normals are in TEXCOORD_2 to 4. Materials are placeholders, named by `materialNames` for each draw, for the
/// engine's own to replace.
GltfFile writeGltf(const CompiledScene& compiled, const QStringList& materialNames,
                   RestVertices rest = RestVertices::Omitted);

} // namespace celsmith
