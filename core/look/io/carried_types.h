#pragma once

#include "core/look/look.h"

namespace celsmith {

/// The types that a look's file describes itself, by id: its groups, and stand-ins for the nodes of someone's own.
using CarriedTypes = QMap<QString, const NodeType*>;

/// From the keys `groups` and `own_nodes` of a graph. Throws a `reading::Fault`.
CarriedTypes readCarriedTypes(const Json& graph);
/// Those two keys, for a look whose base is shown.
void addCarriedTypes(Json& graph, const Look& look);

/// With each installed node in the place of its stand-in.
CarriedTypes withInstalledTypes(CarriedTypes types);
/// The type that a node of the file means.
Result<const NodeType*> findNodeType(const QString& typeId, const QString& canvas, const CarriedTypes& types);

} // namespace celsmith
