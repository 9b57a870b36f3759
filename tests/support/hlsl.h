#pragma once

#include "core/base/result.h"

#include <QByteArray>

namespace celsmith {

bool hasGlslang();

/// SPIR-V, or the compiler's complaint. `stage` is `vert` or `frag`. Includes are looked for in the scratch folder.
Result<QByteArray> compileHlsl(const QString& source, const QString& stage, const QString& entry = "main");

} // namespace celsmith
