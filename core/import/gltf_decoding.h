#pragma once

#include "core/import/gltf_file.h"

namespace celsmith {

/// Undoes Draco and meshopt. Throws on damaged data.
void decompress(GltfFile& file);

} // namespace celsmith
