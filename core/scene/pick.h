#pragma once

#include "core/scene/camera.h"
#include "core/scene/pose.h"

#include <functional>

namespace celsmith {

struct Hit {
    const Instance* instance = nullptr;
    size_t triangle = 0;
    glm::vec3 position;
    glm::vec3 normal; ///< Of the triangle, on the side that the ray came from.
    glm::vec2 uv;
};

/// The texel of a map at a UV of the model.
QColor texelAt(const TextureSlot& map, glm::vec2 uv);

/// The nearest shown surface along `ray`, passing through culled back faces and see-through texels.
std::optional<Hit> pickSurface(const Scene& scene, const Pose& pose, const Ray& ray,
                               const std::function<bool(const Instance&)>& isShown);

} // namespace celsmith
