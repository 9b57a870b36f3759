#pragma once

#include "core/base/json.h"
#include "core/export/common/request.h"
#include "core/export/common/variant_scenes.h"

namespace celsmith::unity {

// All of these are in Unity's space, with the fields of the classes in Runtime and Editor that they are read into.

Json describeRig(const VariantScenes& variants, const Camera& camera);
Json describeCamera(const ExportRequest& request);
/// Its `position`, `rotation` and `scale`.
Json describePlacement(const glm::mat4& transform);
Json describeHead(const HeadFrame& head);
/// All but its material.
Json describeChain(const CompiledScene& compiled, const ScreenPlan& chain, const Camera& camera);

} // namespace celsmith::unity
