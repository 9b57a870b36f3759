#pragma once

#include "core/export/common/request.h"

namespace celsmith {

/// For an engine that has no code of ours: the model, the look as data, and its shaders in GLSL and HLSL.
Result<Export> exportCustom(const ExportRequest& request);

} // namespace celsmith
