#include "core/look/edit/overrides.h"

#include "core/look/edit/editing.h"
#include "core/look/parts.h"
#include "core/look/presets/presets.h"

namespace celsmith {

const Node* leaderOf(const Look& look, const Node& node) {
    const Node* leader = node.follows.isEmpty() ? nullptr : look.find(node.follows);
    return leader && leader->type == node.type && leader != &node ? leader : nullptr;
}

QString addFollower(Look& look, const QString& original, const Part& part) {
    const QStringList leaders = nodesIn(look, original);
    const QString material =
        addMaterialLike(look, part.object.isEmpty() ? part.material.toLower() : part.object.toLower(), original);
    assignPart(look, part, material);
    for (const auto& [id, leader] : std::views::zip(nodesIn(look, material), leaders)) {
        look.find(id)->follows = leader;
        look.find(id)->overrides.clear();
    }
    return material;
}

QString overrideForPart(Look& look, const Socket& input, const Part& part) {
    const QString original = look.find(input.node)->material;
    const qsizetype index = nodesIn(look, original).indexOf(input.node);
    const QString material = addFollower(look, original, part);
    Node& chosen = *look.find(nodesIn(look, material)[index]);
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
