#pragma once

#include "core/result.h"

#include <functional>

namespace celsmith {

/// Runs `work` in a passing copy of this process, and fails if it crashes or takes more than `seconds`. Some of
/// Assimp's readers do either on a damaged file. `work` must not call Qt, whose locks the copy may find taken.
/// On Windows nothing is tried.
Result<> trialRun(const std::function<void()>& work, unsigned seconds);

} // namespace celsmith
