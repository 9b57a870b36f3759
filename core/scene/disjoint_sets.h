#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace celsmith {

/// The numbers from 0, in sets that can be joined. The lowest of a set leads it.
class DisjointSets {
public:
    explicit DisjointSets(size_t count) : m_leaders(count) { std::iota(m_leaders.begin(), m_leaders.end(), 0U); }

    std::uint32_t leaderOf(std::uint32_t member) {
        while (m_leaders[member] != member) {
            member = m_leaders[member] = m_leaders[m_leaders[member]];
        }
        return member;
    }

    void join(std::uint32_t a, std::uint32_t b) {
        const std::uint32_t first = leaderOf(a);
        const std::uint32_t second = leaderOf(b);
        m_leaders[std::max(first, second)] = std::min(first, second);
    }

private:
    std::vector<std::uint32_t> m_leaders;
};

} // namespace celsmith
