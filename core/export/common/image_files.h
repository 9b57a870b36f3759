#pragma once

#include "core/base/files.h"
#include "core/compile/plan.h"

namespace celsmith {

using ImageEncoder = QByteArray (*)(const QImage&);

/// The file that `encode` makes of an image. It is most of an export's time, so it is kept while the image lives.
QByteArray fileOf(const std::shared_ptr<const Image>& image, ImageEncoder encode = encodePng);
/// Starts on another thread the PNG that `fileOf` will be asked for.
void prepareFileOf(const std::shared_ptr<const Image>& image);

/// Whether an engine may compress its image.
bool takesCompression(const Sampler& sampler);

} // namespace celsmith
