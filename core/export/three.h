#pragma once

#include "core/export/job.h"
#include "core/shading/stage.h"

namespace celsmith {

/// An ES module with `applyLook`, and a page that shows the model.
Result<Export> exportThree(const ExportJob& job);

} // namespace celsmith
