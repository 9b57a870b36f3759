#pragma once

#include "core/look/look.h"

namespace celsmith {

/// Whether the node gives that argument of its functions itself, by an input, a lookup or a pass.
bool isNodesOwn(const NodeType& type, const QString& argument);

/// The entries of the contract that a node relies on as it is set and wired. For a buffer, with the channels that it
/// reads.
QMap<QString, QString> needsOf(const Look& look, const Node& node);

} // namespace celsmith
