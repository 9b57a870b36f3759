#pragma once

#include "core/scene/scene.h"

namespace celsmith {

/// Where everything in a scene is at one moment.
struct Pose {
    std::vector<glm::mat4> locals;
    std::vector<glm::mat4> objects; ///< To world space.
    std::vector<glm::mat4> joints;  ///< From a skinned mesh to world space.
    std::vector<float> shapes;

    bool operator==(const Pose&) const = default;
};

/// Weights in `shapes`, by name, take the place of the model's own and the clip's.
Pose poseOf(const Scene& scene, const Clip* clip = nullptr, double time = 0, const QMap<QString, double>& shapes = {});

/// What the vertex shader does, for bounds and picking.
std::vector<glm::vec3> worldPositions(const Scene& scene, const Pose& pose, const Instance& instance);
Instance posed(const Scene& scene, const Pose& pose, Instance instance);
/// From head space, where the head is a ball of radius 1 that faces +Z, to world space.
glm::mat4 headToWorld(const Scene& scene, const Pose& pose);

struct Placement {
    explicit Placement(const glm::mat4& matrix);
    Placement(glm::vec3 translation, glm::quat rotation, glm::vec3 scale)
        : translation(translation), scale(scale), rotation(rotation) {}
    glm::mat4 matrix() const;

    glm::vec3 translation;
    glm::vec3 scale;
    glm::quat rotation;
};

} // namespace celsmith
