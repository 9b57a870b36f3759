#pragma once

#include "core/look/value.h"

#include <QMap>

namespace celsmith {

/// A function argument that is read from a ramp or an image, at the place that another function gives.
struct Lookup {
    QString input;
    QString at;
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

    const Port* input(const QString& portId) const;
    const Port* output(const QString& portId) const;
    /// The input that a bypassed node hands on through this output, or null.
    const Port* passedThrough(const Port& output) const;
    QStringList valueIds() const;
};

const QMap<QString, NodeType>& nodeCatalog();

/// `id` must be in the catalog.
const NodeType& nodeType(const QString& id);

} // namespace celsmith
