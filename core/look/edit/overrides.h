#pragma once

#include "core/look/look.h"

namespace celsmith {

/// The node whose values this one takes; or null.
const Node* leaderOf(const Look& look, const Node& node);

/// Gives `part` a new material that follows `original` in every value, and gives that material.
QString addFollower(Look& look, const QString& original, const Part& part);

/// Gives `part` a material that follows the one that holds `input` in every value but that one. Gives the new node.
QString overrideForPart(Look& look, const Socket& input, const Part& part);

/// Ends the override of one input.
void followAgain(Look& look, const Socket& input);

} // namespace celsmith
