#pragma once

#include "core/look/io/carried_types.h"

namespace celsmith {

/// The types of someone's own among the nodes of a graph and of its variants.
QStringList ownTypesNamedIn(const Json& graph);

/// For a node that is neither installed nor described: ports enough to hold all that the graph says of it.
Json guessedInterface(const Json& graph, const QString& typeId, const CarriedTypes& known);

} // namespace celsmith
