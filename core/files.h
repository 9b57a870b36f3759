#pragma once

#include "core/result.h"

#include <QByteArray>
#include <QImage>

namespace celsmith {

Result<QString> readText(const QString& path, qint64 mostBytes);

/// A file built into the program, such as `shaders/passes/hull.vert`.
QString builtInText(const QString& path);

/// The path holds its old contents or all of the new ones, never a part.
Result<> writeAtomically(const QString& path, const QByteArray& bytes);

QByteArray encodePng(const QImage& image);

} // namespace celsmith
