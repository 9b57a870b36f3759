#pragma once

#include "core/compile/portable/tree.h"
#include "core/look/look.h"

namespace celsmith {

/// Fails, with the file and the line, on an argument of one of the node's functions that is neither its input nor in
/// the contract at that stage, or that has another type; and on a need that the contract lacks.
Result<> checkArguments(const NodeType& type, const QMap<QString, Function>& functions);

/// The entries of the contract that a node relies on as it is set and wired. For a buffer, with the channels that it
/// reads.
QMap<QString, QString> needsOf(const Look& look, const Node& node);

} // namespace celsmith
