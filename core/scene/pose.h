#pragma once

#include "core/scene/scene.h"

namespace celsmith {

/// Where everything in a scene is at one moment.
struct Pose {
    std::vector<glm::mat4> locals;
    std::vector<glm::mat4> objects; ///< To world space.
    std::vector<glm::mat4> joints;  ///< From a skinned mesh to world space.
    std::vector<float> shapes;
    glm::mat4 top{1}; ///< Above the subject's roots: its adjustment and its placement.

    /// Moves all of it.
    void place(const glm::mat4& placement);

    bool operator==(const Pose&) const = default;
};

/// Weights in `shapes`, by name, take the place of the model's own and the clip's. `turns` has, for objects by name,
/// degrees about the axes that the model has at rest, on top of the clip.
Pose poseOf(const Scene& scene, const Clip* clip = nullptr, double time = 0, const QMap<QString, double>& shapes = {},
            const QMap<QString, glm::dvec3>& turns = {});

/// About Z, then X, then Y.
glm::quat rotationFromDegrees(glm::vec3 degrees);

/// What the vertex shader does, for bounds and picking. `toWorld` counts only for a mesh that is not skinned.
glm::vec3 worldPosition(const Scene& scene, const Pose& pose, const Instance& instance, const glm::mat4& toWorld,
                        const Vertex& vertex);
std::vector<glm::vec3> worldPositions(const Scene& scene, const Pose& pose, const Instance& instance);
/// An instance's transform. `joints` are those of a skinned mesh, and empty for any other.
glm::mat4 transformOf(const Pose& pose, const Instance& instance, std::ranges::range auto&& joints) {
    glm::mat4 transform = pose.objects[size_t(instance.object)];
    for (const auto joint : joints) {
        // A clip may shrink one bone to nothing while the rest of the mesh stays.
        if (transform = pose.joints[instance.first.joint + size_t(joint)];
            glm::determinant(glm::dmat3(transform)) != 0) {
            break;
        }
    }
    return transform;
}
/// With exact bounds, for which it visits every vertex.
Instance posed(const Scene& scene, const Pose& pose, Instance instance);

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
