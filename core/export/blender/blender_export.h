#pragma once

#include "core/export/common/notes.h"
#include "core/export/common/request.h"

namespace celsmith {

/// A script that builds the look in Blender 5.2, or dresses the open scene in it, and the data that it reads.
Result<Export> exportBlender(const ExportRequest& request);

/// The losses of host.json, and those that follow from what Blender's nodes can express.
std::vector<ExportNote> blenderNotes(const CompiledScene& compiled);

} // namespace celsmith
