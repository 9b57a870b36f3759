#pragma once

#include "core/import/gltf_file.h"
#include "core/import/reader/scene_builder.h"

namespace celsmith {

/// How the file's nodes became the scene's objects. `SceneObject::gltfNode` leads the other way.
struct GltfNodes {
    /// -1 if the node is in another scene.
    int objectOf(const Json& node) const {
        return node.get<size_t>() < objects.size() ? objects[node.get<size_t>()] : -1;
    }

    std::vector<int> objects;
    /// The objects that have a mesh, each after those below it.
    std::vector<int> withMeshes;
};

/// Adds the objects of the scene that the options choose, and the joints that its skins take from outside it.
GltfNodes addGltfNodes(const GltfFile& file, SceneBuilder& builder);

void addGltfLightsAndCameras(const GltfFile& file, SceneBuilder& builder);

/// Numbers the choices that have no name, and gives the index of the one named `wanted`, if any.
std::optional<size_t> listChoices(const Json& choices, const QString& kind, const QString& wanted, QStringList& names,
                                  SceneBuilder& builder);

glm::mat4 transformOf(glm::vec3 translation, glm::vec4 rotation, glm::vec3 scale);

} // namespace celsmith
