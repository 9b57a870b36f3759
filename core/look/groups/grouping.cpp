#include "core/look/groups/grouping.h"

#include "core/look/edit/editing.h"
#include "core/look/groups/expansion.h"
#include "core/look/groups/group_copies.h"
#include "core/look/groups/group_ports.h"
#include "core/look/groups/groups.h"
#include "core/look/layout.h"

namespace celsmith {
namespace {

QRect extentOfNodes(const Look& look, const QStringList& ids) {
    QRect extent;
    for (const QString& id : ids) {
        extent |= QRect(look.find(id)->position, QSize(1, 1));
    }
    return extent;
}

/// A variant keeps its wires by the nodes at their ends, so it would lose any that came to cross the edge of a group.
Result<> checkVariantsAllow(const Look& look, const std::function<bool(const Wire&)>& isInTheWay) {
    for (const Variant& variant : look.shownVariant ? std::vector<Variant>() : look.variants) {
        for (const auto* wires : {&variant.addedWires, &variant.removedWires}) {
            if (const auto wire = std::ranges::find_if(*wires, isInTheWay); wire != wires->end()) {
                return failure(QString("the variant %1 changes the wire from %2 to %3, and would lose that")
                                   .arg(variant.name, wire->from.text(), wire->to.text()));
            }
        }
    }
    return {};
}

/// The ports of a new group, and the wires on both sides of each.
class GroupPlan {
public:
    GroupPlan(const Look& look, const QStringList& ids) : m_look(look), m_ids(ids) {
        const Node& first = *look.find(ids.first());
        type = {.id = groupCanvas(freeGroupName(look, "group")), .inMaterial = first.type->inMaterial};
        for (const QString& id : ids) {
            type.order = std::max(type.order, look.find(id)->type->order);
        }
        addOutputs();
        addInputs();
    }

    /// An end with no node's name is the group's.
    std::vector<Wire> inside;
    std::vector<Wire> outside;
    NodeType type;

private:
    QString addOutput(const Socket& output) {
        const auto known = std::ranges::find(inside, output, &Wire::from);
        if (known != inside.end()) {
            return known->to.port;
        }
        const Node& node = *m_look.find(output.node);
        type.outputs.push_back(portShowing(node, *node.type->output(output.port), type.outputs));
        inside.push_back({output, {{}, type.outputs.back().id}});
        return type.outputs.back().id;
    }

    void addOutputs() {
        std::vector<Wire> leaving = m_look.wires;
        std::erase_if(leaving,
                      [&](const Wire& it) { return !m_ids.contains(it.from.node) || m_ids.contains(it.to.node); });
        std::ranges::stable_partition(leaving, [&](const Wire& it) {
            return m_look.find(it.from.node)->type->output(it.from.port)->type == PortType::Color;
        });
        for (const Wire& wire : leaving) {
            outside.push_back({{{}, addOutput(wire.from)}, wire.to});
        }
        // Nodes that lead nowhere yet give the group their results.
        for (const QString& id : leaving.empty() ? m_ids : QStringList()) {
            const std::vector<Port>& outputs = m_look.find(id)->type->outputs;
            if (!outputs.empty() &&
                std::ranges::none_of(m_look.wires, [&](const Wire& it) { return it.from.node == id; })) {
                addOutput({id, outputs.front().id});
            }
        }
    }

    QString addInput(const Node& node, const Port& port) {
        type.inputs.push_back(portShowing(node, port, type.inputs));
        return type.inputs.back().id;
    }

    void addWiredInput(const Node& node, const Port& port, const Socket& source) {
        // Behind a bypassed source, each input goes back to a value of its own.
        const auto shared = std::ranges::find_if(outside, [&](const Wire& it) {
            const Port* shown =
                it.from == source && !m_look.find(source.node)->bypassed ? type.input(it.to.port) : nullptr;
            return shown && shown->type == port.type && shown->hasSocket == port.hasSocket &&
                   shown->range == port.range;
        });
        const QString id = shared == outside.end() ? addInput(node, port) : shared->to.port;
        if (shared == outside.end()) {
            outside.push_back({source, {{}, id}});
        }
        inside.push_back({{{}, id}, {node.id, port.id}});
    }

    void addInputs() {
        std::vector<std::pair<const Node*, const Port*>> inputs;
        for (const QString& id : m_ids) {
            const Node* node = m_look.find(id);
            std::ranges::for_each(node->type->inputs, [&](const Port& port) { inputs.emplace_back(node, &port); });
        }
        // A bypassed group hands on its first input.
        std::ranges::stable_partition(inputs, [&](const auto& it) {
            return !type.outputs.empty() && it.second == it.first->type->inputs.data() &&
                   it.second->type == type.outputs.front().type;
        });
        for (const auto& [node, port] : inputs) {
            const auto sources = m_look.sources({node->id, port->id});
            if (!sources.empty() && !m_ids.contains(sources.front().node)) {
                addWiredInput(*node, *port, sources.front());
            } else if (sources.empty() && port->type == PortType::Image) {
                inside.push_back({{{}, addInput(*node, *port)}, {node->id, port->id}});
            }
        }
    }

    const Look& m_look;
    const QStringList& m_ids;
};

/// What each variant says of a group and of the nodes in it, it now says of those nodes in their new place.
void ungroupInVariants(Look& look, const Node& user, const QString& inputs, const QMap<QString, QString>& copies) {
    for (Variant& variant : look.variants) {
        const Variant::Overrides ofUser = variant.overrides.take(user.id);
        for (const auto& [id, copy] : copies.asKeyValueRange()) {
            if (variant.overrides.contains(id)) {
                variant.overrides.insert(copy, variant.overrides.value(id));
            }
            if (variant.removedNodes.contains(id) || variant.removedNodes.contains(user.id)) {
                variant.removedNodes << copy;
            }
            if (ofUser.bypassed) {
                variant.overrides[copy].type = look.find(copy)->type;
                variant.overrides[copy].bypassed = ofUser.bypassed;
            }
        }
        for (const auto& [from, to] : look.wires) {
            const NodeType* type =
                from.node == inputs && ofUser.values.contains(from.port) ? look.find(to.node)->type : nullptr;
            if (const auto value =
                    type ? fittedValue(*user.type->input(from.port), ofUser.values[from.port], *type->input(to.port))
                         : std::nullopt) {
                variant.overrides[to.node].type = type;
                variant.overrides[to.node].values[to.port] = *value;
            }
        }
    }
}

} // namespace

Result<QString> groupNodes(Look& look, const QStringList& chosen) {
    QStringList ids = nodeIds(look);
    ids.removeIf([&](const QString& id) { return !chosen.contains(id) || !fitsInGroup(*look.find(id)->type); });
    if (ids.isEmpty()) {
        return failure(
            "select some nodes of a material, or screen effects; lights, materials and paint stay outside groups");
    }
    const auto isChosen = [&](const QString& id) { return ids.contains(id); };
    for (const auto& [from, to] : look.wires) {
        if (isChosen(to.node) && !isChosen(from.node) && std::ranges::any_of(look.upstream(from.node), isChosen)) {
            return failure({QString("%1 lies between these nodes, so their group would feed itself").arg(from.node),
                            Error::Kind::Wiring, from.node});
        }
    }
    const auto crosses = [&](const Wire& wire) { return isChosen(wire.from.node) != isChosen(wire.to.node); };
    const GroupPlan plan(look, ids);
    return checkVariantsAllow(look, crosses)
        .and_then([&] { return groupType(plan.type); })
        .and_then([&](const NodeType* group) {
            const QString home = look.find(ids.first())->material;
            const QRect extent = extentOfNodes(look, ids);
            std::erase_if(look.wires, crosses);
            std::ranges::for_each(ids, [&](const QString& id) { look.find(id)->material = group->id; });
            const QString inputs =
                addNode(look, *inputsTypeOf(*group), group->id, {extent.left() - nodeColumnWidth, extent.center().y()});
            const QString outputs = addNode(look, *outputsTypeOf(*group), group->id,
                                            {extent.right() + nodeColumnWidth, extent.center().y()});
            const QString user = addNode(look, *group, home, extent.center());
            for (const auto& [from, to] : plan.inside) {
                look.wires.push_back({{from.node.isEmpty() ? inputs : from.node, from.port},
                                      {to.node.isEmpty() ? outputs : to.node, to.port}});
            }
            for (const auto& [from, to] : plan.outside) {
                look.wires.push_back({{from.node.isEmpty() ? user : from.node, from.port},
                                      {to.node.isEmpty() ? user : to.node, to.port}});
            }
            // A group of one node shows what that node did.
            Result<> shown;
            for (const Port& port : ids.size() == 1 ? look.find(ids.first())->type->inputs : std::vector<Port>()) {
                if (const Socket input{ids.first(), port.id};
                    port.onNode && canBeShown(port) && look.sources(input).empty()) {
                    shown = shown.and_then([&] { return showInput(look, input); });
                }
            }
            moveClear(look, user);
            return shown.transform([&] { return QString(user); });
        });
}

Result<QStringList> ungroup(Look& look, const QString& id) {
    const Node user = *look.find(id);
    if (!user.isGroup()) {
        return failure(id + " is not a group");
    }
    const QString& canvas = user.type->id;
    const QStringList inner = nodesIn(look, canvas);
    const auto touches = [&](const Wire& wire) {
        return wire.from.node == id || wire.to.node == id || inner.contains(wire.from.node) ||
               inner.contains(wire.to.node);
    };
    if (const auto allowed = checkVariantsAllow(look, touches); !allowed) {
        return failure(allowed.error());
    }
    const Look before = look;
    int userCount = 0;
    forEachNode(look, [&](const Node& node) { userCount += int(node.type == user.type); });
    if (userCount == 1) {
        std::erase_if(look.nodes, [&](const Node& node) { return node.material == canvas; });
        std::erase_if(look.wires, [&](const Wire& wire) { return inner.contains(wire.to.node); });
        std::erase_if(look.frames, [&](const Frame& frame) { return frame.material == canvas; });
    }
    QStringList freed = inner;
    freed.removeIf([&](const QString& each) { return before.find(each)->type->isRoot; });
    const QPoint shift = user.position - extentOfNodes(before, freed).center();
    QMap<QString, QString> copies;
    for (const QString& each : inner) {
        Node node = *before.find(each);
        node.id = copies[each] = userCount == 1 ? each : freeNodeId(look, each);
        node.material = user.material;
        node.position += shift;
        node.bypassed |= user.bypassed;
        look.nodes.push_back(node);
    }
    for (const auto& [from, to] : before.wires) {
        if (copies.contains(to.node)) {
            look.wires.push_back({{copies[from.node], from.port}, {copies[to.node], to.port}});
        }
    }
    for (const Frame& frame : before.frames) {
        if (frame.material == canvas) {
            look.frames.push_back({user.material, frame.note, frame.rect.translated(shift)});
        }
    }
    const QString inputs = copies.take(groupInputsOn(before, canvas)->id);
    const QString outputs = copies.take(before.root(canvas)->id);
    if (!look.shownVariant) {
        ungroupInVariants(look, user, inputs, copies);
    }
    Splicer splicer;
    splicer.addGroup(user, *look.find(inputs), *look.find(outputs));
    splicer.splice(look);
    // For the nodes that followed it.
    removeNodes(look, {});
    return copies.values();
}

Result<> makeGroupSingleUser(Look& look, const QString& id) {
    const Look before = look;
    const NodeType* shared = before.find(id)->type;
    if (shared->origin != Origin::Group) {
        return failure(id + " is not a group");
    }
    const NodeType* own = GroupCopier(before, look).copy(*shared);
    look.find(id)->type = own;
    const QStringList originals = nodesIn(look, shared->id);
    const QStringList copies = nodesIn(look, own->id);
    for (Variant& variant : look.variants) {
        if (look.shownVariant) {
            break;
        }
        if (variant.overrides.contains(id)) {
            variant.overrides[id].type = own;
        }
        for (const auto& [original, copy] : std::views::zip(originals, copies)) {
            if (variant.overrides.contains(original)) {
                variant.overrides.insert(copy, variant.overrides.value(original));
            }
        }
    }
    removeNodes(look, {});
    return checkVariantsAllow(look, [&](const Wire& wire) { return originals.contains(wire.to.node); });
}

} // namespace celsmith
