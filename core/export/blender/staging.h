#pragma once

#include "core/base/json.h"
#include "core/export/common/request.h"

namespace celsmith::blender {

/// For each draw, the name of its material in model.glb.
QStringList placeholderNames(const CompiledScene& compiled);

/// `camera`, `size`, `lights`, `probes`, `draws` and `heads`.
Json describeStage(const CompiledScene& compiled, const ExportRequest& request);

} // namespace celsmith::blender
