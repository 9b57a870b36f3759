#pragma once

#include "core/look/look.h"

#include <QHash>

namespace celsmith {

/// Finds nodes and wires in constant time, for work that visits all of them. The look must not change meanwhile.
class LookIndex {
public:
    explicit LookIndex(const Look& look);

    const Look& look() const { return m_look; }
    /// Null if there is none.
    const Node* find(const QString& id) const { return m_nodes.value(id); }
    /// The first output that is wired to it, or null.
    const Socket* sourceOf(const Node& node, const QString& input) const { return m_sources.value({node.id, input}); }

private:
    const Look& m_look;
    QHash<QString, const Node*> m_nodes;
    QHash<std::pair<QString, QString>, const Socket*> m_sources;
};

} // namespace celsmith
