#pragma once

#include "core/compile/stage.h"
#include "core/export/common/job.h"

namespace celsmith {

/// A Godot 4 project for Forward+. Every path in it is relative, so the folder also works inside another project.
Result<Export> exportGodot(const ExportJob& job);

} // namespace celsmith
