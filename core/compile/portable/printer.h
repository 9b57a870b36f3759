#pragma once

#include "core/compile/portable/tree.h"

#include <QHash>

namespace celsmith {

/// Prints the tree in a language of C's family, with the author's names, comments and line breaks.
/// Whatever the tables leave out is spelt as in GLSL.
struct Printer {
    QHash<QString, QString> types;
    QHash<QString, QString> functions; ///< Built in or ours.
    QHash<QString, QString> names;
    /// Colour uniforms and samplers that a host may leave as sRGB. Each read goes through its `LINEAR` or
    /// `LINEAR_TEXEL`.
    QSet<QString> maybeSrgb;
    bool spreadsByCast = false; ///< A constructor needs every component, where a cast spreads one.

    /// Also right for Godot's language, which holds the whole subset.
    static const Printer& glsl();
    /// Texture reads become `sampleMap`, `sampleMapLod`, `texelFetch` and `textureSize`, which each engine's prelude
    /// defines.
    static const Printer& hlsl();

    QString print(Type type) const { return types.value(type.name(), type.name()); }
    QString print(const Term& term) const;
    QString print(const Function& function) const;
    /// Those functions with all that they call.
    QString printWithCallees(const QSet<QString>& functionNames) const;
};

} // namespace celsmith
