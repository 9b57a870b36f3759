#pragma once

#include "core/look/look.h"

namespace celsmith {

/// Moves those of the nodes that fit in a group into a new one, with a socket for each wire that comes in or goes out.
/// They keep their names, and the picture stays as it is. Gives the node that takes their place.
Result<QString> groupNodes(Look& look, const QStringList& chosen);

/// Puts the nodes of a group in the place of one of its users, and gives them. The last user takes the group with it.
Result<QStringList> ungroup(Look& look, const QString& id);

/// Gives one user a copy of its group, which can then be edited apart.
Result<> makeGroupSingleUser(Look& look, const QString& id);

} // namespace celsmith
