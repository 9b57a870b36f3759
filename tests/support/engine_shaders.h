#pragma once

#include "core/export/common/export.h"

namespace celsmith {

// Each compiles all the HLSL of an export against stand-ins for the engine's headers, and gives how many entry points.

Result<int> compileUnrealCode(const Export& made);

} // namespace celsmith
