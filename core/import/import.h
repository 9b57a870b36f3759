#pragma once

#include "core/result.h"
#include "core/scene/scene.h"

#include <functional>

namespace celsmith {

inline constexpr auto sampleModelPath = ":/resources/sample/sample.glb";

/// Told the fraction done, from 0 to 1.
using ImportProgress = std::function<void(float)>;

/// Reads any format that Assimp knows; an empty path gives the sample.
/// `relinks` gives files for the textures that the model names.
Result<std::shared_ptr<const Scene>> importModel(const QString& path, const ImportProgress& progress = {},
                                                 const QMap<QString, QString>& relinks = {});

/// Such as `*.glb`, for file dialogs.
QStringList modelFilePatterns();

} // namespace celsmith
