#include "core/look/presets/group_presets.h"

#include "core/look/edit/editing.h"
#include "core/look/groups/groups.h"
#include "core/look/layout.h"

namespace celsmith {

const Node* groupOfPreset(const Look& preset) {
    const auto found = std::ranges::find_if(
        preset.nodes, [](const Node& node) { return node.isGroup() && !isGroupCanvas(node.material); });
    return preset.kind == LookKind::Group && found != preset.nodes.end() ? &*found : nullptr;
}

bool isOfSurface(const Look& preset) {
    const Node* group = groupOfPreset(preset);
    return group ? group->type->inMaterial : isOfSurface(preset.kind);
}

Look extractGroupPreset(const Look& look, const QString& id) {
    const NodeType& group = *look.find(id)->type;
    Look preset{.kind = LookKind::Group, .description = group.help};
    const QString holder = group.inMaterial ? freeNodeId(look, "material") : QString();
    if (group.inMaterial) {
        preset.nodes.push_back(Node::makeMaterial(holder));
    }
    preset.find(copyNodes(look, {id}, preset, holder)[id])->bypassed = false;
    addNode(preset, group.inMaterial ? "surface" : "output", holder);
    return preset;
}

QString addGroupPreset(Look& look, const Look& preset, const QString& canvas, QPoint position) {
    const Node& group = *groupOfPreset(preset);
    return copyNodes(preset, {group.id}, look, canvas, position - group.position)[group.id];
}

void applyGroupPreset(Look& look, const Look& preset, const QString& material) {
    const QString canvas = isOfSurface(preset) ? material : QString();
    const Node root = *look.root(canvas);
    const QString id = addGroupPreset(look, preset, canvas, {});
    const NodeType& type = *look.find(id)->type;
    if (type.order > 0) {
        insertIntoChain(look, id);
    }
    QList<PortType> taken;
    for (const Port& output : type.inMaterial ? type.outputs : std::vector<Port>()) {
        const auto input = std::ranges::find(root.type->inputs, output.type, &Port::type);
        if (output.type == PortType::Number || input == root.type->inputs.end() || taken.contains(output.type)) {
            continue;
        }
        taken << output.type;
        // A group that lights the surface takes the place of what did, and any other is laid over that.
        const Port* through = type.passedThrough(*type.output(output.id));
        std::vector<Socket> sources = look.sources({root.id, input->id});
        const auto lights = [](const Node& node) { return node.type->functions.contains("light"); };
        if (output.type == PortType::Color && std::ranges::any_of(preset.nodes, lights)) {
            const QStringList lit = look.upstream(root.id);
            const auto old =
                std::ranges::find_if(lit, [&](const QString& each) { return each != id && lights(*look.find(each)); });
            sources = old == lit.end() ? sources : look.sources({*old, "color"});
        }
        for (const Socket& source : through ? sources : std::vector<Socket>()) {
            std::ignore = connect(look, {source, {id, through->id}});
        }
        std::ignore = connect(look, {{id, output.id}, {root.id, input->id}});
    }
    arrangeCanvas(look, canvas);
}

} // namespace celsmith
