#pragma once

#include "core/export/common/request.h"

namespace celsmith {

/// A Python script for the Unreal 5 editor, with the HLSL, values, textures and models that it builds assets from.
Result<Export> exportUnreal(const ExportRequest& request);

} // namespace celsmith
