#pragma once

#include "core/compile/compiled_scene.h"
#include "core/export/common/request.h"

namespace celsmith {

/// A Godot 4 project for Forward+. Every path in it is relative, so the folder also works inside another project.
Result<Export> exportGodot(const ExportRequest& request);

} // namespace celsmith
