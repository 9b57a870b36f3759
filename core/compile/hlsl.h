#pragma once

#include <QMap>
#include <QString>

namespace celsmith {

/// Prints code of the portable subset in HLSL's spelling. It goes word by word, so that no longer name and no comment
/// changes. `renames` gives further words to respell.
///
/// Texture reads become `sampleMap`, `sampleMapLod`, `texelFetch` and `textureSize`, which each engine's prelude
/// defines.
QString toHlsl(const QString& code, const QMap<QString, QString>& renames = {});

} // namespace celsmith
