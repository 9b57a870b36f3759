#pragma once

#include "core/result.h"

#include <functional>

namespace celsmith {

/// Runs `work` in a passing copy of this process. It fails if `work` gives an error, crashes, takes more than
/// `seconds`, or asks for over `bytes` of memory; some of Assimp's readers do each on a damaged file. `work` must not
/// call Qt, whose locks the copy may find taken. Memory is capped only on Linux, and on Windows nothing is tried.
Result<> trialRun(const std::function<std::string()>& work, unsigned seconds, size_t bytes);

} // namespace celsmith
