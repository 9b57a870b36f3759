#pragma once

#include <QStringList>

namespace celsmith {

/// Finds the file that a model in `modelFolder` means by `reference`, which may be another machine's path or differ
/// in letter case. Empty if there is none.
QString findTexture(const QString& reference, const QString& modelFolder);

/// The images beside a model, and in the usual folders for textures, that are not among `used`.
QStringList unusedTextures(const QString& modelPath, const QStringList& used);

} // namespace celsmith
