#pragma once

#include "core/nodes/own_nodes.h"

namespace celsmith {

inline constexpr QLatin1StringView ownNodeSuffix(".node.json");

/// The user's presets folder, and the studio's if there is one.
QStringList ownNodeFolders();

/// Reads each `NAME.node.json` in those folders and below them, with the `NAME.glsl` beside it. A node whose files are
/// at fault stays as it is in `earlier`. Any thread may call it.
OwnNodes readOwnNodes(const QStringList& folders, const OwnNodes& earlier = {});

} // namespace celsmith
