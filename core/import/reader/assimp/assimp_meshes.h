#pragma once

#include "core/import/reader/assimp/assimp_file.h"

namespace celsmith {

/// What a format's own reader knows better than Assimp.
struct MeshCorrections {
    /// Moves an object's vertices, and not the objects below it.
    std::function<glm::mat4(int object)> geometricTransform;
    /// The joint behind one of the bones of an object's mesh.
    std::function<std::optional<Joint>(int object, const aiBone& bone)> jointOf;
};

/// Adds every object's meshes, and the shapes that it does not have yet. The file must last until the builder has
/// finished.
void addAssimpMeshes(const AssimpFile& file, SceneBuilder& builder, const MeshCorrections& corrections = {});

/// FBX names a shape `channel.geometry`, which are mostly the same word.
QString withoutRepeatedHalf(const QString& name);

} // namespace celsmith
