#pragma once

#include "core/import/reader/scene_builder.h"

namespace celsmith {

/// Assimp gives the faces and materials. The places, clips, skins, shape weights, visibility, lights and cameras come
/// from the file itself, since Assimp drops pivots, steps and more.
void readFbx(const QByteArray& bytes, SceneBuilder& builder);

} // namespace celsmith
