#pragma once

#include "core/compile/portable/types.h"

#include <QMap>

namespace celsmith {

/// Where in a host a variable is known. Light lies within Pixel.
enum class ShaderStage { Vertex, Pixel, Light, Screen, Background };
const QStringList& shaderStageNames();

/// All that a program may ask of its host, from shaders/contract.json.
struct Contract {
    /// What an argument of a shading function may be named after.
    struct Variable {
        Type type;
        QList<ShaderStage> fromHost;
        QList<ShaderStage> fromCompiler;
        QString function;  ///< If set, it gives the variable, in every host.
        QStringList needs; ///< The entries from which the compiler makes it.
    };

    /// What surfaces write for the screen chain, which reads it as `NAME_buffer` or `NAME_texel`.
    struct Buffer {
        QString name;
        QString function;     ///< Gives a surface's texel.
        bool isExact = false; ///< Needs 32 bits a channel.

        QString sampler() const { return name + "_buffer"; }
        QString texel() const { return name + "_texel"; }
    };

    QMap<QString, Variable> variables;
    std::vector<Buffer> buffers; ///< The first is the picture itself.
    QStringList features;        ///< What a host does, or does not. Each buffer's sampler is one too.

    /// `name` must be among them.
    const Buffer& buffer(const QString& name) const;
};

const Contract& contract();

} // namespace celsmith
