#pragma once

#include "core/export/common/job.h"
#include "core/export/common/notes.h"

namespace celsmith {

/// One file: the model with each material fitted to MToon. A VRM is its own file with the materials changed, less what
/// is not drawn.
Result<Export> exportMToon(const ExportJob& job);
QString mtoonSuffix(const Scene& scene);
std::vector<ExportNote> mtoonNotes(const Stage& stage);

} // namespace celsmith
