#pragma once

#include "core/base/result.h"
#include "core/look/look.h"

namespace celsmith {

/// Applies `NODE.PARAM=VALUE`.
Result<> applySetting(Look& look, const QString& setting);

} // namespace celsmith
