#pragma once

#include "core/base/json.h"
#include "core/compile/host/contract.h"

namespace celsmith {

/// How the viewport or an engine meets the contract, from its host.json.
struct Host {
    /// A variable of the contract, or a helper of the host's own.
    struct Supply {
        QString name;
        QString type;       ///< As in GLSL, or else one of the host's own.
        QString expression; ///< A template, whose slots name what it reads.
    };

    struct Loss {
        bool isDropped = false; ///< Or else approximated.
        QString reason;
        QString channels; ///< Of a buffer, those that it touches; empty for all.
    };

    /// Fails on a gap: an entry of the contract that the host neither supplies nor declares lost.
    static Result<Host> read(const QString& path, const Json& json);
    static QString pathOf(const QString& name);
    /// `viewport`, or an export target that runs shaders.
    static const Host& named(const QString& name);

    QString path;
    QMap<ShaderStage, std::vector<Supply>> supplies;
    /// Worked out for each vertex, and handed to the pixels if they read it.
    std::vector<Supply> varyings;
    /// Uniforms of the screen chain that the host's script works out in each frame, in the script's language.
    std::vector<Supply> frameConstants;
    QMap<QString, Loss> losses;
};

/// Null if there is none of that name.
const Host::Supply* findSupply(const std::vector<Host::Supply>& supplies, const QString& name);

} // namespace celsmith
