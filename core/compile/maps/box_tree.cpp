#include "core/compile/maps/box_tree.h"

#include <algorithm>
#include <span>

namespace celsmith {

BoxTree::BoxTree(const std::vector<Bounds>& boxes) {
    for (const Bounds& box : boxes) {
        m_entries.push_back({m_entries.size(), box});
    }
    const auto split = [](this const auto& self, std::span<Entry> range) -> void {
        if (range.empty()) {
            return;
        }
        Bounds whole;
        std::ranges::for_each(range, [&](const Entry& entry) { whole.add(entry.own); });
        const glm::vec3 size = whole.size();
        const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
        const size_t middle = range.size() / 2;
        std::ranges::nth_element(range, range.begin() + std::ptrdiff_t(middle), {},
                                 [axis](const Entry& entry) { return entry.own.low[axis] + entry.own.high[axis]; });
        range[middle].ofRange = whole;
        self(range.first(middle));
        self(range.subspan(middle + 1));
    };
    split(m_entries);
}

std::vector<size_t> BoxTree::overlapping(const Bounds& bounds) const {
    std::vector<size_t> found;
    const auto search = [&](this const auto& self, std::span<const Entry> range) -> void {
        const size_t middle = range.size() / 2;
        if (range.empty() || !overlap(range[middle].ofRange, bounds)) {
            return;
        }
        if (overlap(range[middle].own, bounds)) {
            found.push_back(range[middle].index);
        }
        self(range.first(middle));
        self(range.subspan(middle + 1));
    };
    search(m_entries);
    std::ranges::sort(found);
    return found;
}

} // namespace celsmith
