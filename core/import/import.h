#pragma once

#include "core/result.h"
#include "core/scene/scene.h"

namespace celsmith {

inline constexpr auto sampleModelPath = ":/resources/sample/sample.glb";

/// PMX states no size. This is the one that MMD's users go by.
inline constexpr float metresInPmxUnit = 0.08f;

/// Reads a model through the program `celsmith-reader`; an empty path gives the sample.
Result<std::shared_ptr<const Scene>> importModel(const QString& path, const Progress& progress = {},
                                                 const ImportOptions& options = {});

/// Such as `*.glb`, for file dialogs.
QStringList modelFilePatterns();

} // namespace celsmith
