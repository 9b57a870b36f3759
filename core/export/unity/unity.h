#pragma once

#include "core/export/common/job.h"

namespace celsmith {

/// A package for Unity 6 with URP.
Result<Export> exportUnity(const ExportJob& job);

} // namespace celsmith
