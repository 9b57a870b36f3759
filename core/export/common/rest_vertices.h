#pragma once

#include "core/scene/pose.h"

#include <span>

namespace celsmith {

/// For an engine that deforms a mesh before its shader sees it, as Godot does: each vertex's position at rest, then
/// -1 less its normal as `packNormal` gives it. The sign tells it from the 0 or 1 of a mesh that has no such attribute.
///
/// Godot scales a skinned mesh as it does the object above all its `joints`, so positions are in that object's units.
std::vector<glm::vec4> restVertices(const Scene& scene, const Pose& pose, const Instance& instance,
                                    std::span<const size_t> joints);

} // namespace celsmith
