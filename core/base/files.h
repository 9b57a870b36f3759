#pragma once

#include "core/base/result.h"

#include <QByteArray>
#include <QDir>
#include <QImage>

namespace celsmith {

Result<QByteArray> readBytes(const QString& path, qint64 mostBytes);
/// UTF-8, or what a byte order mark says. Anything else is refused, since its letters would be lost.
Result<QString> readText(const QString& path, qint64 mostBytes);

/// A file built into the program, such as `shaders/passes/hull.vert`.
QString builtInText(const QString& path);

/// The path of a data file that is installed with the program.
QString installedFile(const QString& name);

/// Fails on the few lines that Git leaves in the place of a large file which was never fetched.
Result<> checkNotLfsPointer(QByteArrayView start);

/// Tells one content from another.
QString fingerprint(QByteArrayView bytes);
/// Empty if the file cannot be read.
QString fingerprintOfFile(const QString& path);

/// With every link followed, as far as the path exists.
QString realPath(const QString& path);
/// However they are spelt or linked. False unless both exist.
bool isSameFile(const QString& first, const QString& second);
/// From a path as a file in that folder holds it to an absolute one, and back. An empty or a built-in one stays.
QString resolvedPath(const QString& stored, const QDir& folder);
QString storedPath(const QString& path, const QDir& folder);
/// Fails if writing `outputs` would replace one of `inputs`.
Result<> checkSparesInputs(const QStringList& outputs, const QStringList& inputs);

/// The path holds its old contents or all of the new ones, never a part.
Result<> writeAtomically(const QString& path, const QByteArray& bytes);

/// With no colour space, for a texture.
QByteArray encodePng(const QImage& image);
/// Tagged as sRGB, for a picture to look at.
QByteArray encodePicture(const QImage& image);

} // namespace celsmith
