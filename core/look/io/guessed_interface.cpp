#include "core/look/io/guessed_interface.h"

#include "core/base/text.h"
#include "core/look/edit/editing.h"
#include "core/look/groups/groups.h"
#include "core/nodes/own_nodes.h"

namespace celsmith {
namespace {

// The graph has not been checked yet. What is malformed is passed over here, and refused when it is read.

QString textOrEmpty(const Json& json) {
    return json.is_string() ? json.get<QString>() : QString();
}

void forEachMember(const Json& owner, const char* key, const std::function<void(const QString&, const Json&)>& visit) {
    if (const Json& members = member(owner, key); members.is_object()) {
        for (const auto& [name, value] : members.items()) {
            visit(QString::fromStdString(name), value);
        }
    }
}

/// All that a graph and its variants say.
struct Mentions {
    explicit Mentions(const Json& graph) {
        addNodes(graph);
        forEachMember(graph, "variants", [&](const QString&, const Json& variant) {
            addNodes(variant);
            forEachMember(variant, "set", [&](const QString& input, const Json& value) {
                values.emplace_back(Socket::named(input), &value);
            });
            for (const Json& wire : member(variant, "wire")) {
                wires.push_back(Wire::named(textOrEmpty(wire)));
            }
        });
    }

    void addNodes(const Json& owner) {
        forEachMember(owner, "nodes", [&](const QString& id, const Json& node) {
            typeIds[id] = textOrEmpty(member(node, "type"));
            canvases[id] = textOrEmpty(member(node, "in"));
            forEachMember(node, "values", [&](const QString& port, const Json& value) {
                values.emplace_back(Socket{id, port}, &value);
            });
            forEachMember(node, "wires", [&](const QString& port, const Json& source) {
                wires.push_back({Socket::named(textOrEmpty(source)), {id, port}});
            });
        });
    }

    QMap<QString, QString> typeIds;
    QMap<QString, QString> canvases;
    std::vector<std::pair<Socket, const Json*>> values;
    std::vector<Wire> wires;
};

Json portHolding(const Json& value) {
    const Json anyNumber{-1e12, 1e12};
    const QString text = textOrEmpty(value);
    if (value.is_number()) {
        return {{"type", "number"}, {"default", value}, {"range", anyNumber}};
    }
    if (value.is_boolean()) {
        return {{"type", "switch"}, {"default", value}};
    }
    if (value.is_array() && !value.empty()) {
        return value[0].is_number() ? Json{{"type", "vector"}, {"default", value}, {"range", anyNumber}}
                                    : Json{{"type", "ramp"}, {"default", value}};
    }
    if (text.startsWith('#') || text.startsWith('@')) {
        return {{"type", "color"}, {"default", "#ffffff"}};
    }
    return checkNodeId(text) ? Json{{"type", "choice"}, {"default", text}, {"choices", Json::array()}}
                             : Json{{"type", "file"}, {"default", ""}};
}

} // namespace

QStringList ownTypesNamedIn(const Json& graph) {
    QStringList ids = Mentions(graph).typeIds.values();
    ids.removeIf([](const QString& id) { return !id.startsWith(ownTypePrefix) || !checkNodeId(id); });
    ids.removeDuplicates();
    return ids;
}

Json guessedInterface(const Json& graph, const QString& typeId, const CarriedTypes& known) {
    const Mentions said(graph);
    const QString canvas = said.canvases[said.typeIds.key(typeId)];
    const bool inMaterial =
        isGroupCanvas(canvas) && known.contains(canvas) ? known[canvas]->inMaterial : !canvas.isEmpty();
    const auto carriedBy = [&](const Socket& end, const auto& findPort) -> QString {
        const auto type = findNodeType(said.typeIds[end.node], said.canvases[end.node], known);
        const Port* port = type ? std::invoke(findPort, **type, end.port) : nullptr;
        return port ? portTypeNames()[int(port->type)] : inMaterial ? "color" : "image";
    };
    Json inputs = Json::object();
    Json outputs = Json::object();
    for (const auto& [input, value] : said.values) {
        if (said.typeIds[input.node] == typeId && input.port != "bypass") {
            Json& port = inputs[input.port.toStdString()];
            port = port.is_null() ? portHolding(*value) : port;
            if (port.contains("choices") && !std::ranges::contains(port["choices"], *value)) {
                port["choices"].push_back(*value);
            }
        }
    }
    for (const auto& [from, to] : said.wires) {
        if (said.typeIds[to.node] == typeId && !inputs.contains(to.port.toStdString())) {
            const QString type = carriedBy(from, &NodeType::output);
            inputs[to.port.toStdString()] = type == "number"  ? portHolding(0)
                                            : type == "color" ? portHolding("#ffffff")
                                                              : Json{{"type", type}};
        }
        if (said.typeIds[from.node] == typeId) {
            outputs[from.port.toStdString()] = {{"type", carriedBy(to, &NodeType::input)}};
        }
    }
    Json guess{{"label", labelOf(ownNodeName(typeId))}, {"canvas", inMaterial ? "material" : "look"}};
    for (const auto& [key, ports] : {std::pair("inputs", &inputs), {"outputs", &outputs}}) {
        for (const auto& [id, port] : ports->items()) {
            port["id"] = id;
            guess[key].push_back(port);
        }
    }
    return guess;
}

} // namespace celsmith
