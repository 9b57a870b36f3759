#pragma once

#include "core/export/common/notes.h"
#include "core/export/common/request.h"

namespace celsmith {

/// A Godot 4 project. Every path in it is relative, so the folder also works inside another project.
Result<Export> exportGodot(const ExportRequest& request);

std::vector<ExportNote> godotNotes(const CompiledScene& compiled);

} // namespace celsmith
