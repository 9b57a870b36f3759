#pragma once

#include "core/scene/shapes.h"

namespace celsmith {

/// From -1 to 1, with four vertices of its own for each face.
Mesh cubeMesh();

/// The triangles behind Z = 0: from the front, only the back of a shell shows.
Mesh farHalfOf(const Mesh& mesh);

glm::mat4 placed(glm::vec3 position, glm::vec3 scale = glm::vec3(1));
/// Lays a card flat, facing up.
glm::mat4 floorAt(float height, float halfSize);

inline const ModelMaterial white{.baseColor = glm::vec4(1)}; // NOLINT(bugprone-throwing-static-initialization)

/// An object with a material of its own, both called `name`.
struct Piece {
    Mesh mesh;
    glm::mat4 transform{1};
    ModelMaterial material = white;
    QString name = "piece";
};

std::shared_ptr<const Scene> sceneOf(std::vector<Piece> pieces);

/// The first piece skinned to a bone called `Head`, which the clip `turn` swings a quarter turn about Y in one
/// second. The blend shape `slide` moves it one metre along X.
std::shared_ptr<const Scene> riggedSceneOf(std::vector<Piece> pieces);

/// Where an instance is at that time of the first clip, if there is one, and with those shapes.
Bounds boundsOf(const Scene& scene, size_t instance = 0, double time = 0, const QMap<QString, double>& shapes = {});

/// A texture whose texel at each UV is given by `paint`.
TextureSlot paintedTexture(const std::function<QColor(glm::vec2)>& paint);

} // namespace celsmith
