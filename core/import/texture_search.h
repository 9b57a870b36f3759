#pragma once

#include <QStringList>

namespace celsmith {

/// Finds the file that a model in `modelFolder` means by `reference`, which may be another machine's path or differ
/// in letter case. Empty if there is none.
/// `searched` gains the files and folders on which the answer depends.
QString findTexture(const QString& reference, const QString& modelFolder, QStringList* searched = nullptr);

/// The images beside a model, and in the usual folders for textures, that are not among `used`.
QStringList unusedTextures(const QString& modelPath, const QStringList& used);

} // namespace celsmith
