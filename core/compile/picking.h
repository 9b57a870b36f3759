#pragma once

#include "core/compile/compiled_scene.h"
#include "core/compile/portable/evaluate.h"
#include "core/scene/pick.h"

namespace celsmith {

/// The nearest point of the model that the look draws along `ray`: it passes culled sides, and pixels that the look's
/// own graph cuts out or leaves clear. The hit names the scene's instance and its triangle.
std::optional<Hit> pickSurface(const CompiledScene& compiled, const Camera& camera, const Ray& ray);

/// The draw that holds such a hit, and the hit in the terms of that draw's own mesh.
std::optional<std::pair<const Draw*, Hit>> drawAt(const CompiledScene& compiled, Hit hit);

/// The contract's variables that a surface's alpha can read, at a hit on a draw. Directions follow the instance's
/// transform, and not each joint.
QHash<QString, Numbers> variablesAt(const Hit& hit, const Camera& camera);

} // namespace celsmith
