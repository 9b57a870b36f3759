#pragma once

#include "core/compile/stage.h"
#include "core/export/common/job.h"

namespace celsmith {

/// An ES module with `applyLook`, and a page that shows the model.
Result<Export> exportThree(const ExportJob& job);

} // namespace celsmith
