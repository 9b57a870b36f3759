#pragma once

#include "core/import/source_format.h"
#include "core/result.h"
#include "core/scene/scene.h"

#include <assimp/mesh.h>

#include <string>
#include <unordered_map>

namespace celsmith {

/// The rest transform of each node, to world space, by name.
using BoneTransforms = std::unordered_map<std::string, glm::mat4>;

glm::mat4 toGlm(const aiMatrix4x4& matrix);

/// The mesh in its rest pose, in the space of the object that `toWorld` places.
Result<Mesh> convertMesh(const aiMesh& source, SourceFormat format, const glm::mat4& toWorld,
                         const BoneTransforms& bones);

} // namespace celsmith
