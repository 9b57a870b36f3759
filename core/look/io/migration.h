#pragma once

#include "core/look/look.h"

namespace celsmith {

/// Makes a look that was read from an earlier format mean what it did then.
void migrateLook(Look& look, int formatVersion);

} // namespace celsmith
