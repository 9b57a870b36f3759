#include "core/look/edit/editing.h"

#include "core/base/text.h"
#include "core/look/edit/overrides.h"
#include "core/look/groups/group_copies.h"
#include "core/look/groups/groups.h"
#include "core/look/layout.h"
#include "core/look/palette.h"
#include "core/nodes/own_nodes.h"

#include <QRegularExpression>

#include <algorithm>

namespace celsmith {
namespace {

constexpr int longestId = 64;

const QRegularExpression& notInIds() {
    static const QRegularExpression pattern(R"([^\w-]+)", QRegularExpression::UseUnicodePropertiesOption);
    return pattern;
}

QStringList socketIds(const std::vector<Port>& ports) {
    QStringList ids;
    for (const Port& port : ports) {
        if (port.hasSocket) {
            ids << port.id;
        }
    }
    return ids;
}

void closeGap(Look& look, const Node& node) {
    const Port* through = node.type->outputs.empty() ? nullptr : node.type->passedThrough(node.type->outputs.front());
    const auto sources = through ? look.sources({node.id, through->id}) : std::vector<Socket>();
    for (Wire& wire : look.wires) {
        if (!sources.empty() && wire.from == Socket{node.id, node.type->outputs.front().id}) {
            wire.from = sources.front();
        }
    }
}

bool isAddedByAVariant(const Look& look, const QString& id) {
    return std::ranges::any_of(look.variants, [&](const Variant& variant) {
        return std::ranges::contains(variant.addedNodes, id, &Node::id);
    });
}

void renameIn(std::vector<Node>& nodes, std::vector<Wire>& wires, const std::function<void(QString&)>& rename) {
    for (Node& node : nodes) {
        rename(node.id);
        rename(node.material);
        rename(node.follows);
    }
    for (Wire& wire : wires) {
        rename(wire.from.node);
        rename(wire.to.node);
    }
}

void renameEverywhere(Look& look, const QString& id, const QString& newId) {
    const auto rename = [&](QString& name) { name = name == id ? newId : name; };
    renameIn(look.nodes, look.wires, rename);
    for (Frame& frame : look.frames) {
        rename(frame.material);
    }
    for (Variant& variant : look.variants) {
        std::vector<Node> none;
        renameIn(variant.addedNodes, variant.addedWires, rename);
        renameIn(none, variant.removedWires, rename);
        std::ranges::for_each(variant.removedNodes, rename);
        if (variant.overrides.contains(id)) {
            variant.overrides.insert(newId, variant.overrides.take(id));
        }
    }
    if (look.shownVariant) {
        Look base = *look.shownVariant->look;
        renameEverywhere(base, id, newId);
        look.shownVariant->look = std::make_shared<const Look>(std::move(base));
    }
}

} // namespace

QStringList nodeIds(const Look& look) {
    QStringList ids;
    std::ranges::transform(look.nodes, std::back_inserter(ids), &Node::id);
    return ids;
}

void takeGraph(Look& look, const Look& from) {
    look.nodes = from.nodes;
    look.wires = from.wires;
    look.palette = from.palette;
    look.frames = from.frames;
}

Result<> checkNodeId(const QString& id) {
    if (id.isEmpty() || id.size() > longestId || id.contains(notInIds())) {
        return failure(QString("a node's name is 1 to %1 letters, digits, \"_\" or \"-\"").arg(longestId));
    }
    return {};
}

QString freeNodeId(const Look& look, const QString& wanted) {
    QString id = wanted.left(longestId - 8).split(notInIds(), Qt::SkipEmptyParts).join('_');
    id = id.isEmpty() ? "node" : id;
    const QString stem = withoutNumber(id);
    // A variant's own node would hide one of the base's that had its name.
    for (int number = 2; look.find(id) || (!look.shownVariant && isAddedByAVariant(look, id)); ++number) {
        id = stem + '_' + QString::number(number);
    }
    return id;
}

QStringList nodesIn(const Look& look, const QString& material) {
    QStringList ids;
    for (const Node& node : look.nodes) {
        if (node.material == material) {
            ids << node.id;
        }
    }
    return ids;
}

QString addNode(Look& look, const QString& typeId, const QString& material, QPoint position) {
    return addNode(look, nodeType(typeId), material, position);
}

QString addNode(Look& look, const NodeType& type, const QString& material, QPoint position) {
    const QString name = type.origin == Origin::Own ? ownNodeName(type.id) : canvasName(type.id);
    look.nodes.push_back(Node::make(freeNodeId(look, name), type, material));
    look.nodes.back().position = position;
    return look.nodes.back().id;
}

void removeNodes(Look& look, const QStringList& ids) {
    for (const QString& id : ids) {
        if (const Node* node = look.find(id); node && !node->type->isRoot) {
            closeGap(look, *node);
            std::erase_if(look.nodes, [&](const Node& other) { return other.id == id || other.material == id; });
            std::erase_if(look.frames, [&](const Frame& frame) { return frame.material == id; });
        }
    }
    std::erase_if(look.wires, [&](const Wire& wire) { return !look.find(wire.from.node) || !look.find(wire.to.node); });
    for (Node& node : look.nodes) {
        if (!leaderOf(look, node)) {
            node.follows.clear();
            node.overrides.clear();
        }
    }
}

QMap<QString, QString> copyNodes(const Look& from, const QStringList& ids, Look& into, const QString& material,
                                 QPoint shift) {
    QMap<QString, QString> copies;
    GroupCopier groups(from, into);
    const auto copy = [&](Node node, const QString& home, QPoint by) {
        node.type = groups.bring(node.type);
        const QString id = freeNodeId(into, node.id);
        copies[std::exchange(node.id, id)] = id;
        node.material = home;
        node.follows.clear();
        node.overrides.clear();
        bringSwatches(node, from, into);
        node.position += by;
        into.nodes.push_back(std::move(node));
    };
    for (const QString& id : ids) {
        copy(*from.find(id), material, shift);
        for (const Node& inner : from.nodes) {
            if (inner.material == id) {
                copy(inner, copies[id], {});
            }
        }
    }
    for (const Wire& wire : from.wires) {
        if (copies.contains(wire.from.node) && copies.contains(wire.to.node)) {
            into.wires.push_back({{copies[wire.from.node], wire.from.port}, {copies[wire.to.node], wire.to.port}});
        }
    }
    return copies;
}

QStringList duplicateNodes(Look& look, const QStringList& ids) {
    const Look original = look;
    QStringList chosen = ids;
    chosen.removeIf([&](const QString& id) { return original.find(id)->type->isRoot; });
    if (chosen.isEmpty()) {
        return {};
    }
    const auto copies = copyNodes(original, chosen, look, original.find(chosen.first())->material, {40, 40});
    for (const Wire& wire : original.wires) {
        const bool intoCopy = chosen.contains(wire.to.node);
        const bool fromCopy = chosen.contains(wire.from.node);
        if (intoCopy && !fromCopy) {
            look.wires.push_back({wire.from, {copies[wire.to.node], wire.to.port}});
        } else if (fromCopy && !intoCopy && original.find(wire.to.node)->type->input(wire.to.port)->takesMany) {
            look.wires.push_back({{copies[wire.from.node], wire.from.port}, wire.to});
        }
    }
    for (QString& id : chosen) {
        id = copies[id];
        if (Node* copy = look.find(id); copy->isMaterial()) {
            copy->values = Node::makeMaterial(id).values;
        }
    }
    return chosen;
}

Result<> renameNode(Look& look, const QString& id, const QString& newId) {
    if (auto valid = checkNodeId(newId); !valid) {
        return valid;
    }
    if (newId == id) {
        return {};
    }
    if (look.find(newId) || isAddedByAVariant(look, newId) ||
        (look.shownVariant && look.shownVariant->look->find(newId))) {
        return failure(QString("another node is called \"%1\"").arg(newId));
    }
    // `id` may be the node's own.
    renameEverywhere(look, QString(id), newId);
    return {};
}

Result<> connect(Look& look, const Wire& wire) {
    const Node* from = look.find(wire.from.node);
    const Node* to = look.find(wire.to.node);
    if (!from || !to) {
        return failure("the node " + unknownName(from ? wire.to.node : wire.from.node, nodeIds(look)));
    }
    const Port* output = from->type->output(wire.from.port);
    const Port* input = to->type->input(wire.to.port);
    if (!output || output->id == newSocketId) {
        return failure("the output " + unknownName(wire.from.port, socketIds(from->type->outputs)));
    }
    if (input && !input->hasSocket && from->type->origin == Origin::GroupInputs) {
        if (!canStandFor(*from->type->group->input(output->id), *input)) {
            return failure(
                {QString("%1 takes no wire, so it needs an input of the group to itself").arg(wire.to.text()),
                 Error::Kind::Wiring, to->id});
        }
    } else if (!input || !input->hasSocket || input->id == newSocketId) {
        return failure("the socket " + unknownName(wire.to.port, socketIds(to->type->inputs)));
    }
    if (from->material != to->material) {
        return failure(
            {QString("%1 and %2 are on different canvases").arg(from->id, to->id), Error::Kind::Wiring, from->id});
    }
    if (!canFeed(output->type, input->type)) {
        return failure({QString("%1 gives a %2, but %3 takes a %4")
                            .arg(wire.from.text(), portTypeNames()[int(output->type)], wire.to.text(),
                                 portTypeNames()[int(input->type)]),
                        Error::Kind::Wiring, from->id});
    }
    if (look.upstream(from->id).contains(to->id)) {
        return failure(
            {QString("a wire from %1 to %2 would make a loop").arg(from->id, to->id), Error::Kind::Wiring, to->id});
    }
    if (!std::ranges::contains(look.wires, wire)) {
        std::erase_if(look.wires, [&](const Wire& other) { return other.to == wire.to && !input->takesMany; });
        look.wires.push_back(wire);
    }
    return {};
}

Result<> insertOnWire(Look& look, const QString& id, const Wire& wire) {
    const NodeType& type = *look.find(id)->type;
    const PortType carried = look.find(wire.from.node)->type->output(wire.from.port)->type;
    const auto fitting = [&](const std::vector<Port>& ports) {
        const auto same =
            std::ranges::find_if(ports, [&](const Port& port) { return port.hasSocket && port.type == carried; });
        return same != ports.end() ? same : std::ranges::find_if(ports, [&](const Port& port) {
            return port.hasSocket && canFeed(carried, port.type);
        });
    };
    const auto input = fitting(type.inputs);
    const auto output = fitting(type.outputs);
    if (input == type.inputs.end() || output == type.outputs.end()) {
        return failure(QString("%1 cannot pass on a %2").arg(id, portTypeNames()[int(carried)]));
    }
    std::erase(look.wires, wire);
    return connect(look, {wire.from, {id, input->id}}).and_then([&] {
        return connect(look, {{id, output->id}, wire.to});
    });
}

void insertIntoChain(Look& look, const QString& id) {
    const int order = look.find(id)->type->order;
    if (look.screenChain().empty() && order > 0) {
        const QString scene = addNode(look, "scene", {}, look.find(id)->position - QPoint(nodeColumnWidth, 0));
        look.wires.push_back({{scene, "image"}, {look.root()->id, "image"}});
    }
    const auto chain = look.screenChain();
    const auto later = std::ranges::find_if(chain, [&](const Node* node) { return node->type->order > order; });
    const Socket next{later == chain.end() ? look.root()->id : (*later)->id, "image"};
    if (order == 0 && !look.sources(next).empty()) {
        return;
    }
    for (Wire& wire : look.wires) {
        wire.to.node = wire.to == next ? id : wire.to.node;
    }
    look.wires.push_back({{id, "image"}, next});
}

void unwire(Look& look, const Socket& input) {
    std::erase_if(look.wires, [&](const Wire& wire) { return wire.to == input; });
}

void setNodeValue(Look& look, const Socket& input, const Value& value) {
    for (Node& node : look.nodes) {
        if (node.isMaterial() && input.port == "catch_all" && std::get<bool>(value) &&
            node.value("within") == look.find(input.node)->value("within")) {
            node.values[input.port] = false;
        }
    }
    Node& changed = *look.find(input.node);
    if (const QString swatch = swatchOf(look, changed, input.port); !swatch.isEmpty()) {
        setSwatch(look, swatch, std::get<Color>(value));
    }
    if (leaderOf(look, changed) && !changed.overrides.contains(input.port)) {
        changed.overrides << input.port;
    }
    changed.values[input.port] = value;
    for (QStringList leaders{input.node}; !leaders.isEmpty();) {
        const QString leader = leaders.takeFirst();
        for (Node& node : look.nodes) {
            if (node.follows == leader && node.type == changed.type && !node.overrides.contains(input.port) &&
                node.values[input.port] != value) {
                node.values[input.port] = value;
                leaders << node.id;
            }
        }
    }
}

void setBackground(Look& look, Color color) {
    const Socket input{look.root()->id, "background"};
    if (look.sources(input).empty() || !look.find(look.sources(input).front().node)->is("background")) {
        const QPoint position = look.root()->position + QPoint(0, 180);
        unwire(look, input);
        look.wires.push_back({{addNode(look, "background", {}, position), "background"}, input});
    }
    Node& node = *look.find(look.sources(input).front().node);
    node.values = Node::make(node.id, *node.type).values;
    node.set("color", color);
    node.bypassed = false;
}

} // namespace celsmith
