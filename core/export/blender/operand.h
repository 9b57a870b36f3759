#pragma once

#include "core/compile/portable/evaluate.h"
#include "core/export/blender/graph.h"
#include "core/nodes/value.h"

namespace celsmith::blender {

/// The few values that something can have as the look is set, or none if it could be anything.
/// They say how far to unroll a loop, and are worked out only when one asks.
using Guesses = std::function<std::vector<Numbers>()>;

/// A value of portable code, in sockets. Whole numbers and truths are floats.
struct Operand {
    static Operand constant(Type type, Numbers numbers);
    /// The outputs of a group that `addOutputs` made, from that index.
    static Operand ofGroup(Type type, int node, int firstOutput);

    bool isConstant() const { return type != samplerType && head.isConstant() && fourth.isConstant(); }
    /// Of a constant.
    Numbers numbers() const;
    std::vector<Numbers> possibleValues() const;
    Wire component(Graph& graph, int index) const { return index == 3 ? fourth : graph.component(head, index); }

    Type type;
    Wire head; ///< A scalar, a compositor's image, or the first three components; of a vec2, the third may be anything.
    Wire fourth;
    Json texture; ///< Of a sampler outside the compositor, where no socket can carry one.
    Guesses guesses;
};

Operand gathered(Graph& graph, Type type, std::vector<Wire> components);

/// Thrown for code that Blender's nodes cannot follow.
struct Unprintable {
    QString reason;
    QString function; ///< The outermost.
};

/// A group's socket.
Json socketOf(Type type, const QString& name, const QString& help = {});
/// With the input's name, range, default and help.
Json socketOf(const Port& port, Type type);

/// A vec4 takes two sockets.
Operand addInputs(Graph& graph, Type type, const Json& socket);
/// Gives the index of the first.
int addOutputs(Graph& graph, const Operand& value, const Json& socket);

/// Between a vec4 and the compositor's colour, which holds all four components.
Operand fromImage(Graph& graph, const Wire& image);
Operand toImage(Graph& graph, const Operand& color);

} // namespace celsmith::blender
