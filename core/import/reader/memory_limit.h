#pragma once

#include <QtGlobal>

namespace celsmith {

/// Some of Assimp's readers ask for any amount of memory on a damaged file, so this process caps its own.
/// The cap starts at 2 GB, and grows with what the model is seen to hold. It is enforced on Linux and Windows.
void limitMemory();
/// For a file of that size, which is about to be read.
void allowMemoryForFile(qint64 bytes);
/// Refuses once the textures come to over 16 GB.
void allowMemoryForTexture(qint64 pixels);
qint64 allowedMemory();

} // namespace celsmith
