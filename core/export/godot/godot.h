#pragma once

#include "core/export/job.h"
#include "core/shading/stage.h"

namespace celsmith {

/// A Godot 4 project for Forward+. Every path in it is relative, so the folder also works inside another project.
Result<Export> exportGodot(const ExportJob& job);

} // namespace celsmith
