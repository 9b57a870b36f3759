#pragma once

#include "core/export/common/request.h"

namespace celsmith {

/// `fitMToon`, with the lit and the shaded colour rendered into textures where nodes change the model's own.
Result<ModelMaterial> bakeMToon(const ExportRequest& request, const CompiledMaterial& shaded);

} // namespace celsmith
