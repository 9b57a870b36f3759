#pragma once

#include "core/import/reader/scene_builder.h"

namespace celsmith {

/// glTF 2.0, GLB and VRM. Everything is found by its index, since glTF's names need not be unique.
void readGltf(const QString& path, SceneBuilder& builder);

} // namespace celsmith
