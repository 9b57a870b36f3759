#pragma once

#include "core/scene/bounds.h"

#include <vector>

namespace celsmith {

inline bool overlap(const Bounds& a, const Bounds& b) {
    return a.low.x <= b.high.x && a.low.y <= b.high.y && a.low.z <= b.high.z && b.low.x <= a.high.x &&
           b.low.y <= a.high.y && b.low.z <= a.high.z;
}

/// Finds which of many boxes overlap another, without trying them all.
class BoxTree {
public:
    explicit BoxTree(const std::vector<Bounds>& boxes);

    /// Their indices, in order.
    std::vector<size_t> overlapping(const Bounds& bounds) const;

private:
    /// The middle entry of each range holds the bounds of the whole range too.
    struct Entry {
        size_t index = 0;
        Bounds own;
        Bounds ofRange;
    };

    std::vector<Entry> m_entries;
};

} // namespace celsmith
