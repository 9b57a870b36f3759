#include "core/look/groups/retyping.h"

#include "core/look/groups/groups.h"
#include "core/look/io/interface_json.h"

namespace celsmith {
namespace {

double fittedNumber(double number, const Port& port) {
    const double steps = port.step > 0 ? std::floor((port.range.y - port.range.x) / port.step) : 0;
    return port.step > 0
               ? port.range.x + port.step * std::clamp(std::round((number - port.range.x) / port.step), 0.0, steps)
               : std::clamp(number, port.range.x, port.range.y);
}

class Retyper {
public:
    Retyper(const NodeType& from, const NodeType& to, PortRenames renames)
        : m_from(from), m_to(to), m_renames(std::move(renames)) {}

    void change(Look& look) {
        const QSet<QString> changed = change(look.nodes);
        rename(look.wires, changed);
        std::erase_if(look.wires, [&](const Wire& wire) {
            return (changed.contains(wire.from.node) || changed.contains(wire.to.node)) && !stillFits(look, wire);
        });
        QSet<QString> ofBase = changed;
        if (look.shownVariant) {
            Look base = *look.shownVariant->look;
            for (const Node& node : base.nodes) {
                if (node.type == &m_from) {
                    ofBase << node.id;
                }
            }
            change(base);
            look.shownVariant->look = std::make_shared<const Look>(std::move(base));
        }
        for (Variant& variant : look.variants) {
            // Its wires that no longer fit are passed over when it is shown.
            const QSet<QString> ofVariant = change(variant.addedNodes) + ofBase;
            rename(variant.addedWires, ofVariant);
            rename(variant.removedWires, ofVariant);
            for (const auto& [id, overrides] : variant.overrides.asKeyValueRange()) {
                if (overrides.type == &m_from) {
                    overrides.type = &m_to;
                    overrides.values = fitted(id, overrides.values);
                }
            }
        }
    }

    QList<Error> losses;

private:
    QString inputFor(const QString& id) const { return m_renames.inputs.value(id, id); }

    void lose(const QString& node, const QString& what) {
        const Error loss(QString("%1 has changed, and no longer takes %2").arg(m_to.label, what), Error::Kind::Other,
                         node);
        if (!losses.contains(loss)) {
            losses << loss;
        }
    }

    QMap<QString, Value> fitted(const QString& node, const QMap<QString, Value>& values) {
        QMap<QString, Value> kept;
        for (const auto& [id, value] : values.asKeyValueRange()) {
            const Port& before = *m_from.input(id);
            const Port* port = m_to.input(inputFor(id));
            const auto fit = port && port->type == before.type ? fittedValue(before, value, *port) : std::nullopt;
            if (fit) {
                kept[port->id] = *fit;
            }
            if (fit != value && (fit || value != before.initial)) {
                lose(node, "the value of " + Socket{node, id}.text());
            }
        }
        return kept;
    }

    QSet<QString> change(std::vector<Node>& nodes) {
        QSet<QString> changed;
        for (Node& node : nodes) {
            if (node.type != &m_from) {
                continue;
            }
            changed << node.id;
            const QMap<QString, Value> kept = fitted(node.id, node.values);
            node.type = &m_to;
            node.values = Node::make({}, m_to).values;
            node.values.insert(kept);
            const QMap<QString, QString> swatches = std::exchange(node.swatches, {});
            for (const auto& [id, swatch] : swatches.asKeyValueRange()) {
                if (kept.contains(inputFor(id))) {
                    node.swatches[inputFor(id)] = swatch;
                }
            }
            std::ranges::for_each(node.overrides, [this](QString& id) { id = inputFor(id); });
        }
        return changed;
    }

    void rename(std::vector<Wire>& wires, const QSet<QString>& changed) const {
        for (auto& [from, to] : wires) {
            from.port = changed.contains(from.node) ? m_renames.outputs.value(from.port, from.port) : from.port;
            to.port = changed.contains(to.node) ? inputFor(to.port) : to.port;
        }
    }

    bool stillFits(const Look& look, const Wire& wire) {
        const NodeType& source = *look.find(wire.from.node)->type;
        const Port* output = source.output(wire.from.port);
        const Port* input = look.find(wire.to.node)->type->input(wire.to.port);
        const bool fits = output && input && canFeed(output->type, input->type) &&
                          (input->hasSocket || (source.group && canStandFor(*source.group->input(output->id), *input)));
        if (!fits) {
            lose(&source == &m_to ? wire.from.node : wire.to.node,
                 QString("the wire from %1 to %2").arg(wire.from.text(), wire.to.text()));
        }
        return fits;
    }

    const NodeType& m_from;
    const NodeType& m_to;
    PortRenames m_renames;
};

void renameCanvas(Look& look, const QString& from, const QString& to) {
    const auto move = [&](auto& it) { it.material = it.material == from ? to : it.material; };
    std::ranges::for_each(look.nodes, move);
    std::ranges::for_each(look.frames, move);
    for (Variant& variant : look.variants) {
        std::ranges::for_each(variant.addedNodes, move);
    }
    if (look.shownVariant) {
        Look base = *look.shownVariant->look;
        renameCanvas(base, from, to);
        look.shownVariant->look = std::make_shared<const Look>(std::move(base));
    }
}

/// Those of groups and of someone's own.
QList<const NodeType*> carriedTypesIn(const Look& look) {
    QList<const NodeType*> types;
    forEachNode(look, [&](const Node& node) {
        const NodeType* type = node.type->group ? node.type->group : node.type;
        if (type->origin != Origin::BuiltIn && !types.contains(type)) {
            types << type;
        }
    });
    return types;
}

/// Looks that were saved with different versions of a missing node may have been pasted together.
const NodeType* withPortsOfBoth(NodeType type, const NodeType& other) {
    for (const auto ports : {&NodeType::inputs, &NodeType::outputs}) {
        for (const Port& port : other.*ports) {
            if (!std::ranges::contains(type.*ports, port.id, &Port::id) && (type.*ports).size() < mostPorts) {
                (type.*ports).push_back(port);
            }
        }
    }
    return standInFor(type);
}

} // namespace

std::optional<Value> fittedValue(const Port& from, const Value& value, const Port& to) {
    if (!to.holdsValue() || !canFeed(from.type, to.type)) {
        return std::nullopt;
    }
    switch (to.type) {
    case PortType::Number: {
        // As `grey` in shaders/lib/common.glsl, which converts what a wire brings.
        const auto* color = std::get_if<Color>(&value);
        return fittedNumber(color ? glm::dot(color->linear(), {0.3f, 0.59f, 0.11f}) : std::get<double>(value), to);
    }
    case PortType::Color:
        return from.type == to.type
                   ? value
                   : Color::fromLinear(glm::vec3(float(std::clamp(std::get<double>(value), 0.0, 1.0))));
    case PortType::Vector:
        return glm::clamp(std::get<glm::dvec3>(value), to.range.x, to.range.y);
    case PortType::Choice:
        return to.choices.contains(std::get<QString>(value)) ? std::optional(value) : std::nullopt;
    default:
        return value;
    }
}

void handValue(const Node& giver, const QString& port, Node& taker, const QString& input) {
    if (const auto value = fittedValue(*giver.type->input(port), giver.value(port), *taker.type->input(input))) {
        taker.values[input] = *value;
        taker.swatches.remove(input);
        if (giver.swatches.contains(port) && std::holds_alternative<Color>(*value)) {
            taker.swatches[input] = giver.swatches[port];
        }
    }
}

QList<Error> retype(Look& look, const NodeType& from, const NodeType& to, const PortRenames& renames) {
    Retyper retyper(from, to, renames);
    retyper.change(look);
    if (from.origin == Origin::Group) {
        Retyper(*inputsTypeOf(from), *inputsTypeOf(to), {.outputs = renames.inputs}).change(look);
        Retyper(*outputsTypeOf(from), *outputsTypeOf(to), {.inputs = renames.outputs}).change(look);
        renameCanvas(look, from.id, to.id);
    }
    return retyper.losses;
}

const NodeType* standInFor(const NodeType& type) {
    NodeType standIn = readInterface(interfaceToJson(type));
    standIn.id = type.id;
    standIn.category = "Own";
    standIn.origin = Origin::Missing;
    return keptType(standIn);
}

const NodeType* installedInPlaceOf(const NodeType& type, const OwnNodes& installed) {
    // One of the same name for another canvas is another node.
    if (const NodeType* own = installed.types.value(type.id); own && own->inMaterial == type.inMaterial) {
        return own;
    }
    return type.origin == Origin::Own ? standInFor(type) : &type;
}

void fitToOwnNodes(Look& look) {
    const OwnNodes installed = ownNodes();
    QList<const NodeType*> types = carriedTypesIn(look);
    types.removeIf([](const NodeType* type) { return type->origin == Origin::Group; });
    QMap<std::pair<QString, bool>, const NodeType*> present;
    for (const NodeType* type : std::as_const(types)) {
        const NodeType* now = installedInPlaceOf(*type, installed);
        const NodeType*& known = present[{type->id, type->inMaterial}];
        known = known && known != now ? withPortsOfBoth(*known, *now) : now;
    }
    for (const NodeType* type : std::as_const(types)) {
        if (const NodeType* now = present[{type->id, type->inMaterial}]; now != type) {
            look.problems += retype(look, *type, *now);
        }
    }
}

Look withTypesOf(const Look& look, Look other) {
    const QList<const NodeType*> others = carriedTypesIn(other);
    for (const NodeType* ours : carriedTypesIn(look)) {
        for (const NodeType* theirs : others) {
            if (theirs != ours && theirs->id == ours->id && theirs->inMaterial == ours->inMaterial) {
                retype(other, *theirs, *ours);
            }
        }
    }
    return other;
}

} // namespace celsmith
