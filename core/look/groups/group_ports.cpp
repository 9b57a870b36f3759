#include "core/look/groups/group_ports.h"

#include "core/look/edit/editing.h"
#include "core/look/groups/groups.h"
#include "core/look/io/interface_json.h"
#include "core/look/variants/variants.h"

namespace celsmith {
namespace {

/// To the base, if that has the node.
Result<> editOwnerOf(Look& look, const QString& id, const std::function<Result<>(Look&)>& change) {
    return look.shownVariant && look.shownVariant->look->twinOf(*look.find(id)) ? editBase(look, change) : change(look);
}

/// Each variant's value for one input becomes its value for the others.
void handOverVariants(Look& look, const Socket& from, const Port& port, const std::vector<Socket>& takers) {
    for (Variant& variant : look.variants) {
        if (look.shownVariant || !variant.overrides.value(from.node).values.contains(from.port)) {
            continue;
        }
        const Value value = variant.overrides[from.node].values.take(from.port);
        for (const Socket& taker : takers) {
            const NodeType* type = look.find(taker.node)->type;
            if (const auto fit = fittedValue(port, value, *type->input(taker.port))) {
                variant.overrides[taker.node].type = type;
                variant.overrides[taker.node].values[taker.port] = *fit;
            }
        }
    }
}

void handOverValue(Look& look, const Socket& from, const std::vector<Socket>& takers) {
    const Node giver = *look.find(from.node);
    const Port& port = *giver.type->input(from.port);
    for (const Socket& input : port.holdsValue() ? takers : std::vector<Socket>()) {
        handValue(giver, port.id, *look.find(input.node), input.port);
    }
    handOverVariants(look, from, port, takers);
}

} // namespace

Port portShowing(const Node& node, const Port& port, const std::vector<Port>& others) {
    Port shown = port;
    const auto isTaken = [&] { return std::ranges::contains(others, shown.id, &Port::id) || isReservedId(shown); };
    if (isTaken() || std::ranges::contains(others, shown.label, &Port::label)) {
        shown.label = node.type->label + ' ' + port.label.toLower();
    }
    for (int number = 1; isTaken(); ++number) {
        shown.id = node.id.left(30) + '_' + port.id.left(28) + (number > 1 ? '_' + QString::number(number) : QString());
    }
    if (node.type->input(port.id) == &port && port.holdsValue() && port.type != PortType::File) {
        shown.initial = node.value(port.id);
    }
    shown.sliderRange = glm::clamp(port.sliderRange, port.range.x, port.range.y);
    shown.onNode = port.onNode || port.type <= PortType::Choice;
    return shown;
}

Result<> changeGroup(Look& look, const QString& canvas, const std::function<void(NodeType&)>& change,
                     const PortRenames& renames) {
    const NodeType* group = groupOn(look, canvas);
    if (!group) {
        return failure("the look has no group called " + canvasName(canvas));
    }
    NodeType wanted = *group;
    change(wanted);
    return groupType(wanted).transform([&](const NodeType* changed) { retype(look, *group, *changed, renames); });
}

Result<> showInput(Look& look, const Socket& input) {
    return editOwnerOf(look, input.node, [&](Look& owner) -> Result<> {
        const Node node = *owner.find(input.node);
        const Port& port = *node.type->input(input.port);
        if (!canBeShown(port)) {
            return failure(input.text() + " cannot be shown on a group");
        }
        const Port shown = portShowing(node, port, groupOn(owner, node.material)->inputs);
        return changeGroup(owner, node.material, [&](NodeType& group) { group.inputs.push_back(shown); }).and_then([&] {
            std::vector<Socket> takers;
            for (const Node* user : usersOf(owner, node.material)) {
                takers.push_back({user->id, shown.id});
            }
            handOverValue(owner, input, takers);
            return connect(owner, {{groupInputsOn(owner, node.material)->id, shown.id}, input});
        });
    });
}

Result<> hideInput(Look& look, const QString& canvas, const QString& port) {
    const QString inputs = groupInputsOn(look, canvas)->id;
    return editOwnerOf(look, inputs, [&](Look& owner) {
        std::vector<Socket> takers;
        for (const Wire& wire : owner.wires) {
            if (wire.from == Socket{inputs, port}) {
                takers.push_back(wire.to);
            }
        }
        if (const auto users = usersOf(owner, canvas); !users.empty()) {
            handOverValue(owner, {users.front()->id, port}, takers);
        }
        return changeGroup(owner, canvas, [&](NodeType& group) {
            std::erase_if(group.inputs, [&](const Port& it) { return it.id == port; });
        });
    });
}

Result<> showOutput(Look& look, const Socket& output) {
    return editOwnerOf(look, output.node, [&](Look& owner) {
        const Node node = *owner.find(output.node);
        const Port shown = portShowing(node, *node.type->output(output.port), groupOn(owner, node.material)->outputs);
        return changeGroup(owner, node.material, [&](NodeType& group) { group.outputs.push_back(shown); })
            .and_then([&] { return connect(owner, {output, {owner.root(node.material)->id, shown.id}}); });
    });
}

Result<> renameGroup(Look& look, const QString& canvas, const QString& name) {
    if (groupCanvas(name) != canvas && freeGroupName(look, name) != name) {
        return failure(QString("another group is called \"%1\"").arg(name));
    }
    return changeGroup(look, canvas, [&](NodeType& group) { group.id = groupCanvas(name); }).transform([&] {
        // Users that were named after it go on being so.
        QStringList namesakes;
        for (const Node* user : usersOf(look, groupCanvas(name))) {
            if (user->id == canvasName(canvas)) {
                namesakes << user->id;
            }
        }
        for (const QString& id : std::as_const(namesakes)) {
            std::ignore = renameNode(look, id, name);
        }
    });
}

Result<> renamePort(Look& look, const QString& canvas, const QString& port, bool isOutput, const QString& label) {
    if (label.trimmed().isEmpty()) {
        return failure("a socket needs a name");
    }
    // The screen chain finds its way by the id `image`.
    const QString id = port == "image" ? port : freeNodeId(Look(), label.toLower());
    PortRenames renames;
    (isOutput ? renames.outputs : renames.inputs)[port] = id;
    const auto rename = [&](NodeType& group) {
        for (Port& each : isOutput ? group.outputs : group.inputs) {
            if (each.id == port) {
                each.id = id;
                each.label = label.simplified();
            }
        }
    };
    return changeGroup(look, canvas, rename, renames);
}

} // namespace celsmith
