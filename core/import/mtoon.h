#pragma once

#include "core/import/gltf_file.h"
#include "core/scene/scene.h"

namespace celsmith {

/// Gives one of the file's images, or null.
using ImageFinder = std::function<std::shared_ptr<const Image>(size_t index)>;

/// Adds MToon, of VRM 0.x or 1.0, to the scene's materials, which are in the file's order.
void importMToon(const GltfFile& file, const ImageFinder& find, Scene& scene);

} // namespace celsmith
