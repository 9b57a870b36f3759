#pragma once

#include "core/export/common/export.h"

namespace celsmith {

/// Compiles the HLSL of a Unity export against a stand-in for URP's headers, and gives how many entry points it has.
Result<int> compileUnityShaders(const Export& made);

} // namespace celsmith
