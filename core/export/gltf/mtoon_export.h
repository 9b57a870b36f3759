#pragma once

#include "core/export/common/notes.h"
#include "core/export/common/request.h"

namespace celsmith {

/// One file: the model with each material fitted to MToon. A VRM is its own file with the materials changed, less what
/// is not drawn.
Result<Export> exportMToon(const ExportRequest& request);
QString mtoonSuffix(const Scene& scene);
std::vector<ExportNote> mtoonNotes(const CompiledScene& compiled);

} // namespace celsmith
