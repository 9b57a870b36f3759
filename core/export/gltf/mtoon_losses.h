#pragma once

#include "core/export/common/notes.h"

namespace celsmith {

/// A note for every node in use. MToon runs none of our programs, so these come from the rules in losses.json.
std::vector<ExportNote> mtoonLosses(const CompiledScene& compiled);

} // namespace celsmith
