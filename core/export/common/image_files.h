#pragma once

#include "core/base/files.h"
#include "core/scene/scene.h"

namespace celsmith {

/// The file that `encode` makes of an image. It is most of an export's time, so it is kept while the image lives.
QByteArray fileOf(const std::shared_ptr<const Image>& image, QByteArray (*encode)(const QImage&) = encodePng);

} // namespace celsmith
