#pragma once

#include "core/base/json.h"
#include "core/compile/compiled_scene.h"

namespace celsmith {

/// Gives the `tables` of `describeScreen` two more ids after those of the draws: one for a game's own objects, which is
/// returned, and one for those that the chain leaves alone.
size_t addGameIds(Json& tables, const CompiledScene& compiled);

} // namespace celsmith
