#pragma once

#include "core/import/reader/fbx/fbx_document.h"
#include "core/import/reader/scene_builder.h"

namespace celsmith {

/// Adds the light or camera of a model, if it has one. `toTarget` leads to what it is aimed at, in its own space.
void addFbxLightOrCamera(const FbxDocument& document, const FbxObject& model, int object,
                         std::optional<glm::vec3> toTarget, SceneBuilder& builder);

} // namespace celsmith
