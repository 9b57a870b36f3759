#include "core/scene/pose.h"

#include <glm/gtc/matrix_transform.hpp>

#include <span>

namespace celsmith {

Placement::Placement(const glm::mat4& matrix)
    : translation(matrix[3]), scale(glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2])),
      rotation(1, 0, 0, 0) {
    scale.x *= glm::determinant(glm::dmat3(matrix)) < 0 ? -1.0f : 1.0f;
    if (scale.x != 0 && scale.y != 0 && scale.z != 0) {
        rotation = glm::normalize(glm::quat_cast(glm::scale(matrix, 1.0f / scale)));
    }
}

glm::mat4 Placement::matrix() const {
    return glm::scale(glm::translate(glm::mat4(1), translation) * glm::mat4_cast(rotation), scale);
}

Pose poseOf(const Scene& scene, const Clip* clip, double time, const QMap<QString, double>& shapes,
            const QMap<QString, glm::dvec3>& turns) {
    Pose pose{.top = scene.adjustment};
    std::ranges::transform(scene.objects, std::back_inserter(pose.locals), &SceneObject::local);
    std::ranges::transform(scene.blendShapes, std::back_inserter(pose.shapes), &BlendShape::weight);
    if (clip) {
        for (const Clip::Motion& motion : clip->motions) {
            Placement placement(pose.locals[size_t(motion.object)]);
            placement.translation = motion.translation.at(float(time), placement.translation);
            placement.rotation = motion.rotation.at(float(time), placement.rotation);
            placement.scale = motion.scale.at(float(time), placement.scale);
            pose.locals[size_t(motion.object)] = placement.matrix();
        }
        for (const auto& [shape, track] : clip->shapes) {
            pose.shapes[shape] = track.at(float(time), pose.shapes[shape]);
        }
    }
    for (size_t i = 0; i < pose.shapes.size(); ++i) {
        const BlendShape& shape = scene.blendShapes[i];
        pose.shapes[i] = float(shapes.value(shape.name, shapes.value(shape.numberedName, pose.shapes[i])));
    }
    for (size_t i = 0; i < pose.shapes.size(); ++i) {
        for (const auto& [driven, share] : scene.blendShapes[i].drives) {
            pose.shapes[driven] += pose.shapes[i] * share;
        }
    }
    const Pose rest = turns.isEmpty() ? Pose() : poseOf(scene);
    for (size_t i = 0; i < pose.locals.size(); ++i) {
        const SceneObject& object = scene.objects[i];
        if (const auto turn = turns.constFind(object.name); turn != turns.constEnd()) {
            const glm::quat axes = Placement(rest.objects[i]).rotation;
            pose.locals[i] *= glm::mat4_cast(glm::inverse(axes) * rotationFromDegrees(*turn) * axes);
        }
        // The root of an added model holds that model's own adjustment.
        const glm::mat4 top = object.model == 0 ? pose.top : glm::mat4(1);
        pose.objects.push_back((object.parent < 0 ? top : pose.objects[size_t(object.parent)]) * pose.locals[i]);
    }
    for (const Joint& joint : scene.joints) {
        pose.joints.push_back(pose.objects[size_t(joint.object)] * joint.inverseBind);
    }
    return pose;
}

glm::vec3 worldPosition(const Scene& scene, const Pose& pose, const Instance& instance, const glm::mat4& toWorld,
                        const Vertex& vertex) {
    glm::vec4 position(vertex.position, 1);
    for (const MorphDelta& delta :
         std::span(*scene.morphDeltas)
             .subspan(instance.first.delta + size_t(vertex.morphs.x), size_t(vertex.morphs.y))) {
        position += glm::vec4(delta.position * pose.shapes[instance.first.shape + size_t(delta.shape)], 0);
    }
    glm::vec4 skinned(0);
    for (int i = 0; i < 4 && vertex.weights[i] > 0; ++i) {
        skinned += pose.joints[instance.first.joint + size_t(vertex.joints[i])] * position * vertex.weights[i];
    }
    return instance.mesh->isSkinned ? skinned : toWorld * position;
}

std::vector<glm::vec3> worldPositions(const Scene& scene, const Pose& pose, const Instance& instance) {
    const glm::mat4 toWorld = instance.object < 0 ? instance.transform : pose.objects[size_t(instance.object)];
    std::vector<glm::vec3> positions;
    positions.reserve(instance.mesh->vertices.size());
    for (const Vertex& vertex : instance.mesh->vertices) {
        positions.push_back(worldPosition(scene, pose, instance, toWorld, vertex));
    }
    return positions;
}

Instance posed(const Scene& scene, const Pose& pose, Instance instance) {
    const Mesh& mesh = *instance.mesh;
    const auto skinned = mesh.isSkinned ? std::span(mesh.vertices) : std::span<const Vertex>();
    instance.transform =
        transformOf(pose, instance, skinned | std::views::transform([](const Vertex& it) { return it.joints.x; }));
    instance.bounds = {};
    if (!instance.isShrunkAway()) {
        for (const glm::vec3 position : worldPositions(scene, pose, instance)) {
            instance.bounds.add(position);
        }
    }
    return instance;
}

void Pose::place(const glm::mat4& placement) {
    top = placement * top;
    for (std::vector<glm::mat4>* transforms : {&objects, &joints}) {
        std::ranges::for_each(*transforms, [&](glm::mat4& transform) { transform = placement * transform; });
    }
}

glm::quat rotationFromDegrees(glm::vec3 degrees) {
    const glm::vec3 angles = glm::radians(degrees);
    return glm::angleAxis(angles.y, glm::vec3(0, 1, 0)) * glm::angleAxis(angles.x, glm::vec3(1, 0, 0)) *
           glm::angleAxis(angles.z, glm::vec3(0, 0, 1));
}

} // namespace celsmith
