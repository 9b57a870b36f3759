#pragma once

#include "core/compile/portable/tree.h"
#include "core/nodes/catalog.h"

namespace celsmith {

/// Reads the descriptor of a node of someone's own, and holds it against their functions. Whatever passes can be
/// compiled for every host in any graph, and its texts are safe to write into a shader. Errors give the file and line.
Result<NodeType> readOwnDescriptor(const QString& typeId, const QString& path, const QString& text,
                                   const QMap<QString, Function>& functions);

/// What follows the node's type and `_` in the names of its uniforms and results.
QStringList shaderNamesOf(const NodeType& type);

} // namespace celsmith
