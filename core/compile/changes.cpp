#include "core/compile/changes.h"

#include "core/look/groups/groups.h"

#include <QSet>

namespace celsmith {
namespace {

/// Each stop or band is a statement of its own.
size_t countOfStops(const Value& value) {
    const auto* ramp = std::get_if<Ramp>(&value);
    const auto* bands = std::get_if<Bands>(&value);
    return ramp ? ramp->size() : bands ? bands->size() : 0;
}

ChangeKind changeOfValues(const Node& before, const Node& after) {
    ChangeKind kind = ChangeKind::None;
    for (const auto& [id, value] : after.values.asKeyValueRange()) {
        if (const Value& old = before.value(id); old != value) {
            kind = std::max(kind, countOfStops(old) == countOfStops(value) ? after.type->input(id)->changeKind
                                                                           : ChangeKind::Plan);
        }
    }
    return kind;
}

bool haveOneGraph(const Look& a, const Look& b) {
    const auto placeInGraph = [](const Node& node) {
        return std::tie(node.type, node.bypassed, node.id, node.material);
    };
    return a.wires == b.wires && a.problems == b.problems &&
           std::ranges::equal(a.nodes, b.nodes, {}, placeInGraph, placeInGraph);
}

ChangeKind changeOfModel(const ModelSetup& before, const ModelSetup& after) {
    // The names of the clip, the shapes and the bones count, since one that the model lacks is a warning.
    if (before.setup.id != after.setup.id || before.hiddenObjects != after.hiddenObjects ||
        before.shownObjects != after.shownObjects || before.clip != after.clip ||
        before.blendShapes.keys() != after.blendShapes.keys() || before.boneTurns.keys() != after.boneTurns.keys()) {
        return ChangeKind::Plan;
    }
    const bool isPosedAlike =
        before.time == after.time && before.blendShapes == after.blendShapes && before.boneTurns == after.boneTurns;
    return std::max(isPosedAlike ? ChangeKind::None : ChangeKind::Pose,
                    before.setup.values == after.setup.values ? ChangeKind::None
                                                              : changeOfValues(before.setup, after.setup));
}

} // namespace

Changes changesBetween(const Look& before, const Look& after) {
    if (!haveOneGraph(before, after) || before.otherModels.size() != after.otherModels.size()) {
        return {ChangeKind::Plan};
    }
    Changes changes{changeOfModel(before, after)};
    for (const auto& [old, model] : std::views::zip(before.otherModels, after.otherModels)) {
        changes.kind = std::max(changes.kind, changeOfModel(old, model));
    }
    for (size_t i = 0; i < after.nodes.size(); ++i) {
        if (before.nodes[i].values != after.nodes[i].values) {
            changes.kind = std::max(changes.kind, changeOfValues(before.nodes[i], after.nodes[i]));
            changes.nodes.push_back(i);
        }
    }
    return changes;
}

Look withoutLooseNodes(Look look) {
    const QStringList upstream = look.upstream(look.root()->id);
    QSet<QString> kept(upstream.begin(), upstream.end());
    for (const Node& node : look.nodes) {
        if (kept.contains(node.material) || isGroupCanvas(node.material)) {
            kept << node.id;
        }
    }
    std::erase_if(look.nodes, [&](const Node& node) { return !kept.contains(node.id); });
    std::erase_if(look.wires, [&](const Wire& wire) { return !kept.contains(wire.to.node); });
    return look;
}

} // namespace celsmith
