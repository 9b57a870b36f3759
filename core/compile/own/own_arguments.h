#pragma once

#include "core/compile/portable/tree.h"
#include "core/nodes/catalog.h"

namespace celsmith {

/// Fails, at its line, on a function that takes what nothing can give it there, or that gives another type than it
/// must. Throws a `reading::Fault` where the descriptor names a function that is not among them.
Result<> checkOwnFunctions(const NodeType& type, const QMap<QString, Function>& functions);

} // namespace celsmith
