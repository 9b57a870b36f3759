#pragma once

#include "core/compile/compiled_scene.h"
#include "core/import/gltf_file.h"

namespace celsmith {

/// The structure of `source`, which is the scene's model, with only the meshes that the scene draws and the data that
/// they, the skins and the clips read. It has no images: its materials are to be written anew. Throws on damaged data.
GltfFile copyOfWhatIsDrawn(GltfFile& source, const CompiledScene& compiled);

} // namespace celsmith
