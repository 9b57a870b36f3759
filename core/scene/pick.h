#pragma once

#include "core/scene/camera.h"
#include "core/scene/scene.h"

#include <functional>

namespace celsmith {

/// The nearest shown instance along `ray`, passing through culled back faces and see-through texels; or null.
const Instance* pickInstance(const Scene& scene, const Ray& ray, const std::function<bool(const Instance&)>& isShown);

} // namespace celsmith
