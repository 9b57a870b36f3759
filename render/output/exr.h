#pragma once

#include "core/base/float_image.h"
#include "core/base/result.h"

namespace celsmith {

bool isExr(const QString& path);

/// In 32-bit floats, through the program `celsmith-exr`. The path holds its old contents or all of the new ones.
Result<> writeExr(const FloatImage& image, const QString& path);

} // namespace celsmith
