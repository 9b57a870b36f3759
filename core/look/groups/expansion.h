#pragma once

#include "core/look/look.h"

namespace celsmith {

/// The look as the compiler and the exporters see it. In the place of each group is a copy of its graph, whose nodes
/// are called `GROUP/NODE`. A missing node is gone, as if bypassed, and is among the look's `problems` if the picture
/// needs it. Only values differ between the expansions of two looks that differ only in values.
Result<Look> expandGroups(Look look);
/// Also finds what gives that output afterwards: for a node within a group, once for each material that has it.
Result<Look> expandGroups(Look look, const Socket& output, std::vector<Socket>& givers);

/// Takes out groups and the ends of their graphs, and joins what they handed on to where it went.
class Splicer {
public:
    /// `inputs` and `outputs` are the ends of a copy of the graph of `user`.
    void addGroup(const Node& user, const Node& inputs, const Node& outputs);
    /// It hands on only what a bypassed node does.
    void addBypassed(const Node& node);

    /// Where only a value was handed on, the input takes that value.
    void splice(Look& look);
    /// After `splice`, the output that gives what that one did.
    std::optional<Socket> giverOf(const Socket& output) const { return follow(output).giver; }
    /// After `splice`, the missing nodes on the way to an output, and on the way to each node.
    QStringList missingBefore(const Socket& output) const { return follow(output).missing; }
    const QMultiHash<QString, QString>& missingByTaker() const { return m_missingByTaker; }
    const Node& removed(const QString& id) const { return *m_removed.constFind(id); }

private:
    using Key = std::pair<QString, QString>;
    struct Route {
        std::optional<Socket> giver;
        std::optional<Socket> lastInput;
        QStringList missing;
    };

    Route follow(Socket output) const;

    QHash<QString, Node> m_removed;
    QHash<Key, Socket> m_handedOn; ///< For an output, the input that it stands for.
    QHash<Key, Socket> m_sources;
    QMultiHash<QString, QString> m_missingByTaker;
};

} // namespace celsmith
