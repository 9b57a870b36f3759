#pragma once

#include "core/nodes/value.h"

#include <QMap>

namespace celsmith {

/// A function argument that another function gives: directly, or as a place in the ramp, bands or image of `input`.
/// If `input` is a choice, it names a map of the model.
struct Lookup {
    QString input;
    QString at;
};

/// A buffer that a screen node draws before its own turn. Its later functions read it by its id.
struct NodePass {
    QString id;
    QString function;
    int shrink = 1;       ///< Pixels of the picture to one of the buffer, each way.
    bool isExact = false; ///< Needs 32 bits a channel.
    /// If set, `function` is given the sum of this one over the pixels within `sumReach` along one axis.
    QString sumOf;
    QString sumReach;
    bool sumsRows = true;
    /// For a shrunk pass, a function that can stand in for it where an engine has no buffers between passes.
    QString atMost;
    bool isNearModel = false; ///< Nothing reads it far from the model, so the ground is skipped.
};

/// A kind of node, read from resources/nodes/<id>.json.
struct NodeType {
    QString id;
    QString label;
    QString category;
    QString help;
    bool inMaterial = false; ///< Lives inside a material, not on the top canvas.
    bool isRoot = false;     ///< Each canvas has exactly one, where its wires end.
    std::vector<Port> inputs;
    std::vector<Port> outputs;
    QMap<QString, QString> functions; ///< Shading functions by role, such as `light`.
    QMap<QString, Lookup> lookups;
    int order = -1; ///< A screen node's usual place in the chain.
    std::vector<NodePass> passes;
    QMap<QString, float> reach; ///< How many pixels past the model a screen node can mark, for each unit of an input.

    QString readsRadii; ///< An input that says how far from a pixel a screen node looks, in model radii.

    const Port* input(const QString& portId) const;
    const Port* output(const QString& portId) const;
    /// The input that a shading function's argument of this name stands for.
    const Port* inputForArgument(const QString& name) const;
    /// The input that a bypassed node hands on through this output, or null.
    const Port* passedThrough(const Port& output) const;
    QStringList valueIds() const;
};

const QMap<QString, NodeType>& nodeCatalog();

/// `id` must be in the catalog.
const NodeType& nodeType(const QString& id);

} // namespace celsmith
