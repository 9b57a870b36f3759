#pragma once

#include "core/export/common/job.h"

namespace celsmith {

/// `fitMToon`, with the lit and the shaded colour rendered into textures where nodes change the model's own.
Result<ModelMaterial> bakeMToon(const ExportJob& job, const StagedMaterial& staged);

} // namespace celsmith
