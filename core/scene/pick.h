#pragma once

#include "core/scene/camera.h"
#include "core/scene/pose.h"

#include <functional>

namespace celsmith {

struct Hit {
    const Instance* instance = nullptr;
    size_t triangle = 0;
    glm::vec3 position;
};

/// The nearest shown surface along `ray`, passing through culled back faces and see-through texels.
std::optional<Hit> pickSurface(const Scene& scene, const Pose& pose, const Ray& ray,
                               const std::function<bool(const Instance&)>& isShown);

} // namespace celsmith
