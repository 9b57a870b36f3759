#pragma once

#include "core/look/look.h"
#include "core/result.h"

namespace celsmith {

/// Applies `NODE.PARAM=VALUE`.
Result<> applySetting(Look& look, const QString& setting);

} // namespace celsmith
