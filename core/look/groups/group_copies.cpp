#include "core/look/groups/group_copies.h"

#include "core/base/text.h"
#include "core/look/edit/editing.h"
#include "core/look/groups/groups.h"
#include "core/look/palette.h"

namespace celsmith {
namespace {

const NodeType* renamedGroup(NodeType group, const QString& canvas) {
    group.id = canvas;
    return orAbort(groupType(group));
}

/// With each node's place in `ids` for its name.
QStringList wiresByPlace(const Look& look, const QStringList& ids) {
    QStringList wires;
    for (const auto& [from, to] : look.wires) {
        if (const qsizetype taker = ids.indexOf(to.node); taker >= 0) {
            wires << QString("%1.%2>%3.%4")
                         .arg(QString::number(ids.indexOf(from.node)), from.port, QString::number(taker), to.port);
        }
    }
    wires.sort();
    return wires;
}

} // namespace

const NodeType* GroupCopier::bring(const NodeType* type) {
    if (type->origin != Origin::Group || m_brought.contains(type)) {
        return m_brought.value(type, type);
    }
    std::vector<const NodeType*> candidates = groupsIn(m_into);
    std::ranges::stable_partition(candidates, [&](const NodeType* it) { return it->id == type->id; });
    const auto same = std::ranges::find_if(candidates, [&](const NodeType* it) {
        return withoutNumber(it->id) == withoutNumber(type->id) && isSame(*type, *it);
    });
    const NodeType* brought = same == candidates.end() ? copy(*type) : *same;
    return m_brought[type] = brought;
}

bool GroupCopier::isSame(const NodeType& group, const NodeType& candidate) {
    const QStringList theirs = nodesIn(m_from, group.id);
    const QStringList ours = nodesIn(m_into, candidate.id);
    const auto areAlike = [&](const QString& theirId, const QString& ourId) {
        const Node& their = *m_from.find(theirId);
        const NodeType* type = bring(their.type);
        const Node& our = *m_into.find(ourId);
        return type->id == our.type->id && their.values == our.values && their.bypassed == our.bypassed;
    };
    return renamedGroup(group, candidate.id) == &candidate && std::ranges::equal(theirs, ours, areAlike) &&
           wiresByPlace(m_from, theirs) == wiresByPlace(m_into, ours);
}

const NodeType* GroupCopier::copy(const NodeType& group) {
    const QStringList ids = nodesIn(m_from, group.id);
    // First, or one of those within it could take its name.
    std::ranges::for_each(ids, [this](const QString& id) { bring(m_from.find(id)->type); });
    const NodeType* made = renamedGroup(group, groupCanvas(freeGroupName(m_into, canvasName(group.id))));
    QHash<QString, QString> copies;
    for (const QString& id : ids) {
        Node node = *m_from.find(id);
        node.id = copies[id] = freeNodeId(m_into, id);
        node.material = made->id;
        node.type = node.type->origin == Origin::GroupInputs    ? inputsTypeOf(*made)
                    : node.type->origin == Origin::GroupOutputs ? outputsTypeOf(*made)
                                                                : bring(node.type);
        node.follows.clear();
        node.overrides.clear();
        bringSwatches(node, m_from, m_into);
        m_into.nodes.push_back(std::move(node));
    }
    for (const auto& [from, to] : m_from.wires) {
        if (copies.contains(to.node)) {
            m_into.wires.push_back({{copies[from.node], from.port}, {copies[to.node], to.port}});
        }
    }
    for (const Frame& frame : m_from.frames) {
        if (frame.material == group.id) {
            m_into.frames.push_back({made->id, frame.note, frame.rect});
        }
    }
    return made;
}

} // namespace celsmith
