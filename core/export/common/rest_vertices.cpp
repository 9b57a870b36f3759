#include "core/export/common/rest_vertices.h"

#include "core/scene/mesh_preparation.h"

#include <algorithm>

namespace celsmith {
namespace {

double scaleAboveJoints(const Scene& scene, const Pose& pose, std::span<const size_t> joints) {
    const auto parentOf = [&](int object) { return scene.objects[size_t(object)].parent; };
    int above = parentOf(scene.joints[joints.front()].object);
    const auto isBelow = [&](size_t joint) { return scene.isWithin(parentOf(scene.joints[joint].object), above); };
    while (above >= 0 && !std::ranges::all_of(joints, isBelow)) {
        above = parentOf(above);
    }
    return meanScale(above < 0 ? pose.top : pose.objects[size_t(above)]);
}

} // namespace

std::vector<glm::vec4> restVertices(const Scene& scene, const Pose& pose, const Instance& instance,
                                    std::span<const size_t> joints) {
    const double above = joints.empty() ? 0 : scaleAboveJoints(scene, pose, joints);
    const float scale = above > 0 ? float(posed(scene, pose, instance).scale() / above) : 1;
    std::vector<glm::vec4> vertices;
    vertices.reserve(instance.mesh->vertices.size());
    for (const Vertex& vertex : instance.mesh->vertices) {
        const glm::vec2 steps = glm::round(foldedNormal(vertex.normal) * 2047.0f) + 2047.0f;
        vertices.emplace_back(vertex.position * scale, -1 - (steps.x + 4096 * steps.y));
    }
    return vertices;
}

} // namespace celsmith
