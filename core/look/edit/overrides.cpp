#include "core/look/edit/overrides.h"

#include "core/look/edit/editing.h"
#include "core/look/parts.h"
#include "core/look/presets/presets.h"

namespace celsmith {

const Node* leaderOf(const Look& look, const Node& node) {
    const Node* leader = node.follows.isEmpty() ? nullptr : look.find(node.follows);
    return leader && leader->type == node.type && leader != &node ? leader : nullptr;
}

QString overrideForPart(Look& look, const Socket& input, const Part& part) {
    const QString original = look.find(input.node)->material;
    const QStringList leaders = nodesIn(look, original);
    const QString material =
        addMaterialLike(look, part.object.isEmpty() ? part.material.toLower() : part.object.toLower(), original);
    assignPart(look, part, material);
    const QStringList copies = nodesIn(look, material);
    for (qsizetype i = 0; i < copies.size(); ++i) {
        Node& copy = *look.find(copies[i]);
        copy.follows = leaders[i];
        copy.overrides.clear();
    }
    Node& chosen = *look.find(copies[leaders.indexOf(input.node)]);
    chosen.overrides << input.port;
    chosen.swatches.remove(input.port);
    return chosen.id;
}

void followAgain(Look& look, const Socket& input) {
    if (const Node* leader = leaderOf(look, *look.find(input.node))) {
        look.find(input.node)->swatches.remove(input.port);
        setNodeValue(look, input, Value(leader->values[input.port]));
        look.find(input.node)->overrides.removeAll(input.port);
    }
}

} // namespace celsmith
