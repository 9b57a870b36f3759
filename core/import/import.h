#pragma once

#include "core/base/result.h"
#include "core/scene/scene.h"

namespace celsmith {

inline constexpr auto sampleModelPath = ":/resources/sample/sample.glb";
/// A look that holds a small set, with its materials.
inline constexpr auto meadowLookPath = ":/resources/sample/meadow.look.json";

/// Reads a model through the program `celsmith-reader`; an empty path gives the sample.
Result<std::shared_ptr<const Scene>> importModel(const QString& path, const Progress& progress = {},
                                                 const ImportOptions& options = {});

/// Such as `*.glb`, for file dialogs.
QStringList modelFilePatterns();

} // namespace celsmith
