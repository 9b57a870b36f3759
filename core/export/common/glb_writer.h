#pragma once

#include "core/compile/compiled_scene.h"
#include "core/import/gltf_file.h"

namespace celsmith {

/// The compiled meshes under the model's own hierarchy, in its pose, with its skins, blend shapes and clips.
/// Hull normals are in TEXCOORD_2 to 4. Materials are placeholders, named by `materialNames` for each draw, for the
/// engine's own to replace. `tangentScale` makes up for an importer that turns tangents wrongly.
GltfFile writeGltf(const CompiledScene& compiled, const QStringList& materialNames,
                   glm::vec3 tangentScale = glm::vec3(1));

} // namespace celsmith
