#pragma once

#include "core/export/export.h"
#include "core/shading/stage.h"

namespace celsmith {

/// An ES module with `applyLook`, and a page that shows the model.
Result<Export> exportThree(const Stage& stage, const Camera& camera, QSize size);

} // namespace celsmith
