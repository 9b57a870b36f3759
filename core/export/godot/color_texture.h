#pragma once

#include <QImage>

namespace celsmith::godot {

/// A `.ctex` file, which is Godot's own form of a texture, with smaller sizes that are averaged in linear light.
/// Godot's importer averages a PNG's in sRGB, which darkens fine detail.
QByteArray colorTexture(const QImage& pixels);

} // namespace celsmith::godot
