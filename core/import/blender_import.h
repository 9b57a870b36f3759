#pragma once

#include "core/base/result.h"

#include <QStringList>

namespace celsmith {

/// What Blender made of a file.
struct Conversion {
    QString glb;       ///< In the cache.
    QStringList files; ///< The textures and libraries that it read, or looked for.
    QStringList notes;
    QStringList sceneNames;
    bool hasLostTextures = false; ///< Those of Blender's old renderer, which Assimp still reads.
};

/// Such as `*.blend`.
QStringList patternsOfBlender();
bool opensThroughBlender(const QString& path);

/// Runs Blender, unless the cache has its work for these very files. `scene` is empty for the file's own choice.
/// A failure is the bare cause.
Result<Conversion> convertInBlender(const QString& path, const QString& scene, const Progress& progress);

/// What to do about a file that needs Blender where there is none.
QString adviceWithoutBlender();

} // namespace celsmith
