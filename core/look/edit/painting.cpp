#include "core/look/edit/painting.h"

#include "core/look/edit/editing.h"
#include "core/look/layout.h"

namespace celsmith {
namespace {

/// Takes full light into the first shade, and no further.
constexpr double fullPush = 0.55;

/// Puts a new node between an input and what it had, whether a wire or a value. Gives its id.
QString insertBefore(Look& look, const Socket& input, const QString& typeId, const QString& name) {
    const Node taker = *look.find(input.node);
    Node node = Node::make(freeNodeId(look, name), typeId, taker.material);
    node.position = taker.position - QPoint(nodeColumnWidth, 0);
    const Port& first = node.type->inputs.front();
    if (first.holdsValue()) {
        node.set(first.id, taker.value(input.port));
    }
    for (Wire& wire : look.wires) {
        wire.to = wire.to == input ? Socket{node.id, first.id} : wire.to;
    }
    look.wires.push_back({{node.id, node.type->outputs.front().id}, input});
    look.nodes.push_back(node);
    moveClear(look, node.id);
    return node.id;
}

/// The nearest that fits, among the nodes that lead to an input through their first inputs.
const Node* findBefore(const Look& look, Socket input, const std::function<bool(const Node&)>& fits) {
    for (auto sources = look.sources(input); !sources.empty(); sources = look.sources(input)) {
        const Node* node = look.find(sources.front().node);
        if (fits(*node) && !node->bypassed) {
            return node;
        }
        if (node->type->inputs.empty()) {
            break;
        }
        input = {node->id, node->type->inputs.front().id};
    }
    return nullptr;
}

/// A Mix of that mode whose amount is painted, on the colour before it is lit, so that it dims with the light.
QString paintNodeOfLayer(Look& look, const Socket& color, const QString& mode, const QString& name, Color paint) {
    const Node* known = findBefore(look, color, [&](const Node& node) {
        const auto amounts = look.activeSources({node.id, "amount"});
        return node.is("mix") && node.get<QString>("mode") == mode && !amounts.empty() && amounts.front()->is("paint");
    });
    if (known) {
        return paintNodeOn(look, {known->id, "amount"});
    }
    const QString mix = insertBefore(look, color, "mix", name);
    look.find(mix)->values.insert({{"mode", mode}, {"b", paint}, {"amount", 0.0}});
    QString id = paintNodeOn(look, {mix, "amount"});
    look.find(id)->set("sharpness", 1.0);
    return id;
}

/// A group may lack the input, or have something else of that name.
bool takesWiredNumber(const Node& node, const QString& input) {
    const Port* port = node.type->input(input);
    return port && port->type == PortType::Number && port->hasSocket;
}

Result<QString> paintNodeOfWidth(Look& look, const Node& lines, const QString& what) {
    if (!takesWiredNumber(lines, "width_scale")) {
        return failure(QString("%1 has its %2 in a group; show Width scale on the group").arg(lines.material, what));
    }
    return paintNodeOn(look, {lines.id, "width_scale"});
}

Result<Socket> pushOf(const Look& look, const QString& material) {
    const Node* lighting = lightingNodeOf(look, material);
    QString reason = material + " has no toon shading to move";
    for (const QString& id : lighting ? QStringList(lighting->id) : look.upstream(look.root(material)->id)) {
        if (const Node* node = look.find(id); node == lighting || node->isGroup()) {
            if (takesWiredNumber(*node, "push")) {
                return Socket{id, "push"};
            }
            reason = lighting ? reason : material + " has no toon shading outside its groups; show Push on the group";
        }
    }
    return failure(reason);
}

Result<PaintUse> useOf(const Node& node, Look look) {
    using enum PaintUse;
    for (const PaintUse use : {Shading, LineWidth, InkWidth, InnerLines, Highlight, SmoothNormals, Media}) {
        if (paintNodeFor(look, node.material, use).value_or(QString()) == node.id) {
            return use;
        }
    }
    return failure("it paints an input of its own");
}

} // namespace

const Node* lightingNodeOf(const Look& look, const QString& material) {
    for (const QString& id : look.upstream(look.root(material)->id)) {
        if (const Node* node = look.find(id); !node->bypassed && node->type->functions.contains("light")) {
            return node;
        }
    }
    return nullptr;
}

QString paintNodeOn(Look& look, const Socket& input) {
    if (const Node* known = findBefore(look, input, [](const Node& node) { return node.is("paint"); })) {
        return known->id;
    }
    const Port& port = *look.find(input.node)->type->input(input.port);
    const bool isWired = !look.sources(input).empty();
    const double limit = nodeType("paint").input("under")->range.y;
    QString id = insertBefore(look, input, "paint", "paint_" + input.port);
    Node& paint = *look.find(id);
    paint.setWithinRange("under", paint.get<double>("under"));
    paint.setWithinRange("low", isWired ? -limit : port.range.x);
    paint.setWithinRange("high", isWired ? limit : port.range.y);
    paint.setWithinRange("amount",
                         port.id == "push" ? fullPush : std::max(1.0, (port.sliderRange.y - port.sliderRange.x) / 2));
    return id;
}

Result<QString> paintNodeFor(Look& look, const QString& material, PaintUse use) {
    const QString surface = look.root(material)->id;
    const Node* lighting = lightingNodeOf(look, material);
    const Socket color{lighting ? lighting->id : surface, "color"};
    switch (use) {
    case PaintUse::Shading:
        return pushOf(look, material).transform([&](const Socket& push) { return paintNodeOn(look, push); });
    case PaintUse::LineWidth: {
        const auto hulls = look.activeSources({surface, "hull"});
        return hulls.empty() ? failure(material + " has no hull") : paintNodeOfWidth(look, *hulls.front(), "hull");
    }
    case PaintUse::InkWidth: {
        const auto styles = look.sources({surface, "lines"});
        const QString style = styles.empty() ? addNode(look, "line_style", material) : styles.front().node;
        if (styles.empty()) {
            look.wires.push_back({{style, "lines"}, {surface, "lines"}});
            look.find(style)->position = look.find(surface)->position - QPoint(nodeColumnWidth, 0);
            moveClear(look, style);
        }
        return paintNodeOfWidth(look, *look.find(style), "line style");
    }
    case PaintUse::Media:
        return paintNodeOn(look, {surface, "media"});
    case PaintUse::InnerLines:
        return paintNodeOfLayer(look, color, "multiply", "inner_lines", {90, 60, 80});
    case PaintUse::Highlight:
        return paintNodeOfLayer(look, color, "screen", "painted_highlight", {190, 190, 190});
    default:
        const Node* known =
            findBefore(look, {surface, "normal"}, [](const Node& node) { return node.is("smooth_normals"); });
        return known ? known->id : insertBefore(look, {surface, "normal"}, "smooth_normals", "smooth_normals");
    }
}

Result<QString> addShadowShape(Look& look, const QString& material, const ShapeKey& key, bool isLight) {
    return pushOf(look, material).and_then([&](const Socket& push) {
        QString id = insertBefore(look, push, "shadow_shape", isLight ? "light_shape" : "shadow_shape");
        look.find(id)->set("amount", isLight ? fullPush : -fullPush);
        return setShapeKey(*look.find(id), key).transform([&] { return id; });
    });
}

void carryMarks(Look& look, const QString& material, const Look& before, const QString& itsMaterial) {
    for (const Node& node : before.nodes) {
        const QString port = node.values.contains("strokes") ? "strokes" : "keys";
        const auto hasThem = [&](const Node& it) {
            return it.material == material && it.values.value(port) == node.values[port];
        };
        if (node.material != itsMaterial || !node.values.contains(port) ||
            node.values[port] == node.type->input(port)->initial || std::ranges::any_of(look.nodes, hasThem)) {
            continue;
        }
        const auto taker =
            port == "keys"
                ? pushOf(look, material).transform([&](const Socket& push) {
                      return insertBefore(look, push, node.type->id, node.id);
                  })
                : useOf(node, before).and_then([&](PaintUse use) { return paintNodeFor(look, material, use); });
        Node& carried = *look.find(taker ? *taker : addNode(look, node.type->id, material));
        if (port == "keys" || !taker) {
            carried.values = node.values;
        } else {
            carried.set(port, Strokes(carried.get<Strokes>(port) + node.get<Strokes>(port)));
        }
        moveClear(look, QString(carried.id));
    }
}

void repeatShape(Look& look, const QString& id, const ShapeKeys& keys) {
    const Node original = *look.find(id);
    const Socket under{id, original.type->inputs.front().id};
    const QString copy = insertBefore(look, under, original.type->id, id);
    Node& shape = *look.find(copy);
    shape.values = original.values;
    shape.set("keys", keys);
    shape.bypassed = original.bypassed;
    for (const Wire& wire : std::vector(look.wires)) {
        if (wire.to.node == id && wire.to != under) {
            look.wires.push_back({wire.from, {copy, wire.to.port}});
        }
    }
}

Result<> setShapeKey(Node& shape, const ShapeKey& key) {
    constexpr double sameLight = 0.996; // Five degrees
    ShapeKeys keys = shape.get<ShapeKeys>("keys");
    const auto same = std::ranges::find_if(keys, [&](const ShapeKey& it) {
        return glm::dot(glm::normalize(it.toLight), glm::normalize(key.toLight)) > sameLight;
    });
    (same == keys.end() ? keys.emplace_back() : *same) =
        ShapeKey{tidied(key.toLight), tidied(key.place), tidied(key.toTip), tidied(key.halfWidth), key.model};
    if (keys.size() > mostShapeKeys) {
        return failure({QString("a shape holds at most %1 keys").arg(mostShapeKeys), Error::Kind::Limit, shape.id});
    }
    shape.set("keys", keys);
    return {};
}

double tidied(double number) {
    return QString::number(number, 'g', 6).toDouble();
}

glm::dvec3 tidied(glm::dvec3 vector) {
    return {tidied(vector.x), tidied(vector.y), tidied(vector.z)};
}

} // namespace celsmith
