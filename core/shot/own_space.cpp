#include "core/shot/own_space.h"

#include "core/shot/shot_pose.h"

namespace celsmith {
namespace {

glm::dvec3 ownPlaceOf(const Scene& scene, const Pose& rest, const Instance& instance, const Vertex& vertex) {
    const glm::vec3 atRest = worldPosition(scene, rest, instance, rest.objects[size_t(instance.object)], vertex);
    return glm::inverse(scene.adjustmentOf(instance.object)) * glm::vec4(atRest, 1);
}

OwnSpace carriedBy(const Look& look, const Scene& scene, const Instance& instance, const Vertex& vertex,
                   glm::dvec3 place) {
    const Pose pose = poseOf(look, scene);
    const Pose rest = poseOf(scene);
    glm::dmat4 motion(0);
    for (int i = 0; i < (instance.mesh->isSkinned ? 4 : 1); ++i) {
        const std::vector<float> joint(instance.mesh->isSkinned ? 1 : 0, vertex.joints[i]);
        motion += glm::dmat4(transformOf(pose, instance, joint)) *
                  glm::inverse(glm::dmat4(transformOf(rest, instance, joint))) *
                  double(instance.mesh->isSkinned ? vertex.weights[i] : 1);
    }
    const size_t model = scene.objects[size_t(instance.object)].model;
    return {model, setupOf(look, scene, model).name(), place, motion * glm::dmat4(scene.adjustmentOf(instance.object))};
}

} // namespace

OwnSpace ownSpaceAt(const Look& look, const Scene& scene, const Hit& hit) {
    const Instance& instance = *hit.instance;
    const auto corner = [&](int i) -> const Vertex& {
        return instance.mesh->vertices[instance.mesh->indices[3 * hit.triangle + size_t(i)]];
    };
    const Pose rest = poseOf(scene);
    glm::dvec3 place(0);
    for (int i = 0; i < 3; ++i) {
        place += ownPlaceOf(scene, rest, instance, corner(i)) * double(hit.weights[i]);
    }
    return carriedBy(look, scene, instance,
                     corner(std::ranges::max({0, 1, 2}, {}, [&](int i) { return hit.weights[i]; })), place);
}

std::optional<OwnSpace> ownSpaceNear(const Look& look, const Scene& scene, const QString& modelName, glm::dvec3 place) {
    const Pose rest = poseOf(scene);
    std::tuple<float, const Instance*, const Vertex*> nearest{std::numeric_limits<float>::max(), nullptr, nullptr};
    for (const Instance& instance : scene.instances) {
        if (setupOf(look, scene, scene.objects[size_t(instance.object)].model).name() == modelName) {
            const glm::vec3 wanted = scene.adjustmentOf(instance.object) * glm::vec4(place, 1);
            const std::vector<glm::vec3> positions = worldPositions(scene, rest, instance);
            for (size_t i = 0; i < positions.size(); ++i) {
                nearest =
                    std::min(nearest, {glm::distance(positions[i], wanted), &instance, &instance.mesh->vertices[i]});
            }
        }
    }
    const auto [distance, instance, vertex] = nearest;
    return instance ? std::optional(carriedBy(look, scene, *instance, *vertex, place)) : std::nullopt;
}

glm::dvec3 mirroredPlace(const Scene& scene, const OwnSpace& space) {
    const Scene& own = ownScene(scene, space.model);
    glm::dvec4 upright = glm::dmat4(own.adjustment) * glm::dvec4(space.place, 1);
    upright.x = 2 * own.head.centre.x - upright.x;
    return glm::inverse(glm::dmat4(own.adjustment)) * upright;
}

} // namespace celsmith
