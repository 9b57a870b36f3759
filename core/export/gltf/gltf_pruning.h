#pragma once

#include "core/compile/stage.h"
#include "core/import/gltf_file.h"

namespace celsmith {

/// The structure of `source`, which is the stage's model, with only the meshes that the stage draws and the data that
/// they, the skins and the clips read. It has no images: its materials are to be written anew. Throws on damaged data.
GltfFile copyOfWhatIsDrawn(GltfFile& source, const Stage& stage);

} // namespace celsmith
