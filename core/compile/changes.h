#pragma once

#include "core/look/look.h"

namespace celsmith {

/// What an edit touched, and so what must be done again.
struct Changes {
    ChangeKind kind = ChangeKind::None;
    /// Short of a new plan, the indices of the nodes whose values differ, in order.
    std::vector<size_t> nodes;
};

/// Copies of a look share the values of each node until it is edited, so a node that was left alone costs little here.
Changes changesBetween(const Look& before, const Look& after);

/// The look less the nodes that do not reach the output, so that editing those changes nothing.
Look withoutLooseNodes(Look look);

} // namespace celsmith
