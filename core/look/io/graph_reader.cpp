#include "core/look/io/graph_reader.h"

#include "core/base/text.h"
#include "core/look/edit/editing.h"
#include "core/look/edit/overrides.h"
#include "core/look/groups/groups.h"
#include "core/look/groups/retyping.h"
#include "core/look/layout.h"
#include "core/look/presets/group_presets.h"
#include "core/look/variants/variant_graph.h"
#include "core/look/variants/variants.h"

namespace celsmith::reading {
namespace {

void readWires(Look& look, const Node& node, const Json& json) {
    check(json.is_object(), "nodes." + node.id + ".wires", "expected an object in braces");
    for (const auto& [key, sources] : json.items()) {
        const Socket input{node.id, QString::fromStdString(key)};
        const QString place = "nodes." + node.id + ".wires." + input.port.simplified();
        const Port* port = node.type->input(input.port);
        check(!sources.is_array() || sources.size() < 2 || !port || port->takesMany, place,
              "this input takes one wire");
        for (const Json& source : sources.is_array() ? sources : Json::array({sources})) {
            require(connect(look, {Socket::named(text(source, place)), input}), place);
        }
    }
}

void checkCanvases(const Look& look) {
    const auto rootsOf = [&](const QString& material) {
        return std::ranges::count_if(look.nodes,
                                     [&](const Node& node) { return node.type->isRoot && node.material == material; });
    };
    const auto countOf = [&](const QString& typeId) {
        return std::ranges::count_if(look.nodes, [&](const Node& node) { return node.is(typeId); });
    };
    for (const Node& node : look.nodes) {
        const QString place = "nodes." + node.id;
        const Node* home = look.find(node.material);
        if (isGroupCanvas(node.material)) {
            continue;
        }
        if (node.type->inMaterial) {
            check(home && home->isMaterial(), place + ".in", "expected the name of a material node");
        } else {
            check(node.material.isEmpty(), place + ".in", "a " + node.type->id + " node cannot be inside a material");
        }
        check(!node.isMaterial() || rootsOf(node.id) == 1, place, "a material needs exactly one surface node in it");
    }
    require(checkGroups(look), "groups");
    const auto isPlacedGroup = [](const Node& node) { return node.isGroup() && !isGroupCanvas(node.material); };
    check(look.kind != LookKind::Group || std::ranges::count_if(look.nodes, isPlacedGroup) == 1, "nodes",
          "a group's file needs exactly one node of that group");
    const QString needed = isOfSurface(look) ? "material" : look.kind == LookKind::Rig ? "rig" : "output";
    check(countOf(needed) == 1, "nodes",
          QString("a %1 needs exactly one %2 node").arg(lookKindNames()[int(look.kind)], needed));
}

void readLayout(Look& look, const Json& json) {
    check(json.is_object(), "layout", "expected an object in braces");
    if (json.size() < look.nodes.size()) {
        arrangeLook(look);
    }
    for (const auto& [key, position] : json.items()) {
        const QPoint at = readPair(position, "layout." + QString::fromStdString(key).simplified());
        // A position left behind by a node that was deleted by hand holds nothing of value.
        if (Node* node = look.find(QString::fromStdString(key))) {
            node->position = at;
        }
    }
}

std::vector<Wire> readWireList(const Json& json, const char* key) {
    std::vector<Wire> wires;
    for (const QString& wire : texts(json, key, key)) {
        check(wire.count('>') == 1, key, "expected \"NODE.OUTPUT > NODE.INPUT\"");
        wires.push_back(Wire::named(wire));
    }
    return wires;
}

const Node& baseNode(const Look& base, const QString& id, const QString& place) {
    const auto found = std::ranges::find(base.nodes, id, &Node::id);
    if (found == base.nodes.end()) {
        throw Fault{place, "the node " + unknownName(id, nodeIds(base))};
    }
    return *found;
}

void readOverrides(Variant& variant, const Look& base, const Json& json, const QDir& folder) {
    forEachIn(json, "set", [&](const QString& input, const Json& value, const QString& place) {
        const auto [id, port] = Socket::named(input);
        const Node& node = baseNode(base, id, place);
        Variant::Overrides& overrides = variant.overrides[node.id];
        overrides.type = node.type;
        if (port == "bypass" && !node.type->isRoot) {
            overrides.bypassed = valueOf<bool>({.type = PortType::Switch}, value, place);
        } else if (node.values.contains(port)) {
            overrides.values[port] = require(valueFromJson(*node.type->input(port), value, folder), place);
        } else {
            throw Fault{place, "the parameter " + unknownName(port, node.type->valueIds())};
        }
    });
}

Variant readVariant(const Look& base, const QString& name, const Json& json, const QDir& folder,
                    const CarriedTypes& types) {
    Variant variant{.name = name,
                    .removedNodes = texts(json, "remove", "remove"),
                    .removedWires = readWireList(json, "unwire"),
                    .addedWires = readWireList(json, "wire")};
    std::ranges::for_each(variant.removedNodes, [&](const QString& id) { baseNode(base, id, "remove"); });
    QMap<QString, Color> palette = base.palette;
    forEachIn(json, "palette", [&](const QString& swatch, const Json& color, const QString& place) {
        check(palette.contains(swatch), place, "the base's palette has no such colour");
        palette[swatch] = variant.palette[swatch] = valueOf<Color>({.type = PortType::Color}, color, place);
    });
    readOverrides(variant, base, json, folder);
    forEachIn(json, "nodes", [&](const QString& id, const Json& node, const QString& place) {
        check(base.nodes.size() + variant.addedNodes.size() < 2 * mostNodes, "nodes", "there are too many");
        check(id != "import", place, "that name is kept for the settings of the model");
        check(!node.contains("wires"), place + ".wires", "a variant lists its wires under \"wire\"");
        variant.addedNodes.push_back(readNode(id, node, folder, palette, types));
    });
    forEachIn(json, "layout", [&](const QString& id, const Json& position, const QString& place) {
        if (const auto node = std::ranges::find(variant.addedNodes, id, &Node::id); node != variant.addedNodes.end()) {
            node->position = readPair(position, place);
        }
    });
    Look shown;
    takeGraph(shown, base);
    applyVariant(shown, variant);
    checkCanvases(shown);
    for (const Node& node : variant.addedNodes) {
        check(shown.find(node.id), "nodes." + node.id + ".in", "expected the name of a material node");
    }
    std::ranges::for_each(variant.addedWires, [&](const Wire& wire) { require(connect(shown, wire), "wire"); });
    return variant;
}

void readVariants(Look& look, const Json& json, const QDir& folder, const CarriedTypes& types) {
    if (json.contains("base_name")) {
        require(renameVariant(look, look.baseName, text(json["base_name"], "base_name")), "base_name");
    }
    forEachIn(json, "variants", [&](const QString& name, const Json& variant, const QString& place) {
        check(look.kind == LookKind::Look, "variants", "only a whole look has them");
        require(checkKeys(variant, {"palette", "set", "remove", "nodes", "layout", "unwire", "wire"}), place);
        require(checkNewVariant(look, name), place);
        readWithin(place, [&] { look.variants.push_back(readVariant(look, name, variant, folder, types)); });
    });
    if (json.contains("variant")) {
        require(showVariant(look, text(json["variant"], "variant")), "variant");
    }
}

Look withGraph(Look look, const Json& json, const QDir& folder, const CarriedTypes& types) {
    forEachIn(json, "palette", [&](const QString& name, const Json& color, const QString& place) {
        check(!name.isEmpty(), place, "a palette colour needs a name");
        look.palette[name] = valueOf<Color>({.type = PortType::Color}, color, place);
    });
    const Json& nodes = json["nodes"];
    check(nodes.is_object(), "nodes", "expected an object in braces");
    check(nodes.size() <= mostNodes, "nodes", QString("a look holds at most %1 nodes").arg(mostNodes));
    check(!nodes.contains("import"), "nodes.import", "that name is kept for the settings of the model");
    for (const auto& [id, node] : nodes.items()) {
        look.nodes.push_back(readNode(QString::fromStdString(id), node, folder, look.palette, types));
    }
    checkCanvases(look);
    for (const Node& node : look.nodes) {
        check(node.follows.isEmpty() || leaderOf(look, node), "nodes." + node.id + ".follows",
              "expected the name of another " + node.type->id + " node");
        readWires(look, node, nodes[node.id.toStdString()].value("wires", Json::object()));
    }
    readLayout(look, json.value("layout", Json::object()));
    for (const Json& frame : json.value("frames", Json::array())) {
        require(checkKeys(frame, {"in", "note", "place", "size"}, {"place", "size"}), "frames");
        const QPoint size = readPair(frame["size"], "frames.size");
        look.frames.push_back({text(frame.value("in", Json("")), "frames.in"),
                               text(frame.value("note", Json("")), "frames.note"),
                               {readPair(frame["place"], "frames.place"), QSize(size.x(), size.y())}});
    }
    readVariants(look, json, folder, types);
    return look;
}

} // namespace

Node readNode(const QString& id, const Json& json, const QDir& folder, const QMap<QString, Color>& palette,
              const CarriedTypes& types) {
    const QString place = "nodes." + id.left(80).simplified();
    require(checkNodeId(id), place);
    require(checkKeys(json, {"type", "in", "bypass", "follows", "overrides", "values", "wires"}, {"type"}), place);
    const QString typeId = text(json["type"], place + ".type");
    check((id == "import") == (typeId == "import"), place, "\"import\" is kept for the settings of the model");
    const QString canvas = text(json.value("in", Json("")), place + ".in");
    Node node = Node::make(id, *require(findNodeType(typeId, canvas, types), place + ".type"), canvas);
    node.bypassed = valueOf<bool>({.type = PortType::Switch}, json.value("bypass", Json(false)), place + ".bypass");
    node.follows = text(json.value("follows", Json("")), place + ".follows");
    node.overrides = texts(json, "overrides", place + ".overrides");
    const Json values = json.value("values", Json::object());
    require(checkKeys(values, node.type->valueIds()), place + ".values");
    for (const auto& [key, value] : values.items()) {
        const Port& port = *node.type->input(QString::fromStdString(key));
        if (port.type == PortType::Color && value.is_string() && value.get<QString>().startsWith('@')) {
            const QString swatch = node.swatches[port.id] = value.get<QString>().mid(1);
            if (!palette.contains(swatch)) {
                throw Fault{place + ".values." + port.id, "the palette colour " + unknownName(swatch, palette.keys())};
            }
            node.values[port.id] = palette[swatch];
        } else {
            node.values[port.id] = require(valueFromJson(port, value, folder), place + ".values." + port.id);
        }
    }
    return node;
}

const QStringList& graphKeys() {
    static const QStringList keys{"palette", "groups",    "own_nodes", "nodes",  "layout",
                                  "frames",  "base_name", "variants",  "variant"};
    return keys;
}

void readGraph(Look& look, const Json& json, const QDir& folder) {
    const CarriedTypes asSaved = readCarriedTypes(json);
    const CarriedTypes installed = withInstalledTypes(asSaved);
    try {
        look = withGraph(look, json, folder, installed);
    } catch (const Fault& fault) {
        if (installed == asSaved) {
            throw;
        }
        // A node of someone's own may have changed since the look was saved.
        try {
            look = withGraph(look, json, folder, asSaved);
        } catch (const Fault&) {
            throw fault;
        }
        fitToOwnNodes(look);
    }
}

} // namespace celsmith::reading
