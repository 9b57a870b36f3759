#pragma once

#include "core/base/json.h"
#include "core/compile/mesh_passes.h"

namespace celsmith {

// The parts of a look as JSON, for the targets whose scripts take them as data.

/// With no more digits than a float holds.
Json describeNumber(float number);
Json describeVector(glm::vec3 vector);
/// Column by column.
Json describeMatrix(const glm::mat4& matrix);
/// Colours are linear, and a choice is its index.
Json describeValue(const Uniform& uniform, const CompiledScene& compiled);

Json describeCamera(const Camera& camera, glm::vec2 clip);
Json describeHead(const HeadFrame& head);
/// All but its colour and its direction, which each target wants in a form of its own.
Json describeLight(const Light& light);
/// As it falls on the set, and so on the game's own objects.
Json describeAmbient(const Look& look);
/// Its order and its state.
Json describePass(const MeshPass& pass, const MaterialPlan& plan);

} // namespace celsmith
