#pragma once

#include "core/export/common/request.h"

namespace celsmith {

/// A package for Unity 6 with URP.
Result<Export> exportUnity(const ExportRequest& request);

} // namespace celsmith
