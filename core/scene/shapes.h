#pragma once

#include "core/scene/scene.h"

namespace celsmith {

/// Of radius 1, with smooth normals.
Mesh sphereMesh(std::uint32_t segments = 96);
/// From -1 to 1 in X and Y, facing +Z.
Mesh cardMesh();

/// One object, named like its material.
std::shared_ptr<const Scene> sceneOfOne(Mesh mesh, const ModelMaterial& material);

/// What presets and nodes are previewed on.
const std::shared_ptr<const Scene>& previewBall();

} // namespace celsmith
