#pragma once

#include "core/import/meshes.h"

#include <assimp/scene.h>

namespace celsmith {

void importClips(const aiScene& source, const ObjectsByName& objects, Scene& scene);

} // namespace celsmith
