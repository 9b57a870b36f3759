#pragma once

#include "core/compile/compiled_scene.h"
#include "core/export/common/request.h"

namespace celsmith {

/// An ES module with `applyLook`, and a page that shows the model.
Result<Export> exportThree(const ExportRequest& request);

} // namespace celsmith
