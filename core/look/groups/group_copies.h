#pragma once

#include "core/look/look.h"

namespace celsmith {

/// Gives one look the groups of another, as nodes are copied between them.
class GroupCopier {
public:
    GroupCopier(const Look& from, Look& into) : m_from(from), m_into(into) {}

    /// The type that a copied node must have. A group that `into` has already, value for value, is used again. One that
    /// has only its name in common with another is numbered, so that neither picture changes.
    const NodeType* bring(const NodeType* type);
    /// Always makes a new group.
    const NodeType* copy(const NodeType& group);

private:
    bool isSame(const NodeType& group, const NodeType& candidate);

    const Look& m_from;
    Look& m_into;
    QHash<const NodeType*, const NodeType*> m_brought;
};

} // namespace celsmith
