#pragma once

#include "core/base/result.h"
#include "core/look/look.h"

namespace celsmith {

struct Difference {
    QString subject; ///< A node or one of its values, as the artist sees them named.
    QString theirs;
    QString ours;
    /// Makes our look like theirs in this one thing.
    std::function<Result<>(Look&)> revert;
};

/// Nodes are matched by name and type. A material on one side only counts once, with all that is in it.
std::vector<Difference> differences(const Look& other, const Look& ours);

} // namespace celsmith
