#pragma once

#include "core/scene/camera.h"
#include "core/scene/pose.h"

#include <functional>

namespace celsmith {

/// Where a ray meets a triangle.
struct Hit {
    const Instance* instance = nullptr;
    size_t triangle = 0;
    glm::vec3 position;
    glm::vec3 normal; ///< Of the triangle, on the side that the ray came from.
    glm::vec2 uv;
    glm::vec3 weights; ///< Of its corners.
    float distance = 0;
    bool isFront = true;
};

/// The texel of a map at a UV of the model.
QColor texelAt(const TextureSlot& map, glm::vec2 uv);

/// Every triangle of an instance, which must be in that pose, that the ray meets from either side; in no order.
std::vector<Hit> hitsAlong(const Ray& ray, const Scene& scene, const Pose& pose, const Instance& instance);

} // namespace celsmith
