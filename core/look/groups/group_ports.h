#pragma once

#include "core/look/groups/retyping.h"

namespace celsmith {

// A group's name and ports are the same in every variant, so these edits go to the base if the group is the base's.

/// Gives the group an input for this one of a node within it. The picture stays as it is.
Result<> showInput(Look& look, const Socket& input);
/// What it fed keeps the value of the group's first user.
Result<> hideInput(Look& look, const QString& canvas, const QString& port);
Result<> showOutput(Look& look, const Socket& output);

/// For any other change to the id, the help or the ports of a group.
Result<> changeGroup(Look& look, const QString& canvas, const std::function<void(NodeType&)>& change,
                     const PortRenames& renames = {});
Result<> renameGroup(Look& look, const QString& canvas, const QString& name);
/// Its id, by which `--set` knows it, follows the label.
Result<> renamePort(Look& look, const QString& canvas, const QString& port, bool isOutput, const QString& label);

/// A port for a group that already has `others`, which stands for that one of `node`.
Port portShowing(const Node& node, const Port& port, const std::vector<Port>& others);

} // namespace celsmith
