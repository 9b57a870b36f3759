#pragma once

#include "core/base/result.h"

#include <rhi/qshader.h>

#ifdef Q_OS_WIN
namespace celsmith {

/// Puts bytecode in the place of a shader's HLSL, which QRhi would compile again for each pipeline, on the thread that
/// draws.
Result<QShader> withBytecode(QShader shader);

} // namespace celsmith
#endif
