#include "core/look/look_index.h"

#include <ranges>

namespace celsmith {

LookIndex::LookIndex(const Look& look) : m_look(look) {
    for (const Node& node : look.nodes) {
        m_nodes.insert(node.id, &node);
    }
    for (const Wire& wire : look.wires | std::views::reverse) {
        m_sources.insert({wire.to.node, wire.to.port}, &wire.from);
    }
}

} // namespace celsmith
