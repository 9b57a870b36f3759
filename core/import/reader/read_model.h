#pragma once

#include "core/import/reader/scene_builder.h"

namespace celsmith {

/// Fills a scene whose path and options are set; an empty path is the sample. A failure is the bare cause.
/// Unless `converted` is empty, that file is read in the place of the scene's own.
/// A damaged file may crash or hang this, so only `celsmith-reader` calls it.
/// Gives every file and folder that it consulted, whether that was there or not.
Result<QStringList> readModel(Scene& scene, const QString& converted, const ReadProgress& progress);

/// Such as `*.glb`.
QStringList readablePatterns();

} // namespace celsmith
