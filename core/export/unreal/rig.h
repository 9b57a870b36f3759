#pragma once

#include "core/base/json.h"
#include "core/compile/compiled_scene.h"

namespace celsmith::unreal {

// What the script puts in a level when it is asked to, in Unreal's axes and units.

Json describeCamera(const Camera& camera, QSize size);
/// The engine's own lights, for Lit materials and the level's.
Json describeLights(const std::vector<Light>& lights);
/// The scene capture on the first sun that casts shadows, or null.
Json describeShadow(const std::vector<Light>& lights, const Bounds& bounds);
/// A turn about the vertical, an even scale and a move.
Json describePlacement(const glm::mat4& transform);
/// By the names of the parameters that hold it.
Json describeHead(const HeadFrame& head);

} // namespace celsmith::unreal
