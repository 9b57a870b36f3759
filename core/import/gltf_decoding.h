#pragma once

#include "core/import/gltf_file.h"

namespace celsmith {

/// Undoes Draco, meshopt and quantisation, and points each texture at an image that can be read if it has one.
/// Gives whether anything changed. Throws on damaged data.
bool decodeExtensions(GltfFile& file);

} // namespace celsmith
