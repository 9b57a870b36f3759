#pragma once

#include "core/import/reader/scene_builder.h"

namespace celsmith {

/// Any format that Assimp knows, and that has no reader of ours.
void readThroughAssimp(const QString& path, SceneBuilder& builder);

QStringList assimpPatterns();

} // namespace celsmith
