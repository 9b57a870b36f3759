#include "core/look/io/node_manual.h"

#include "core/nodes/value_json.h"

namespace celsmith {

QString acceptedValues(const Port& port) {
    const QString range = QString("%1 to %2 %3").arg(port.range.x).arg(port.range.y).arg(port.unit).trimmed();
    switch (port.type) {
    case PortType::Number:
        return port.step > 0 ? QString("%1 in steps of %2").arg(range).arg(port.step) : range;
    case PortType::Vector:
        return "X,Y,Z, each " + range;
    case PortType::Switch:
        return "true, false";
    case PortType::Color:
        return "#rrggbb";
    case PortType::Choice:
        return port.choices.join(", ");
    default:
        return portTypeNames()[int(port.type)] + (port.holdsValue() ? "" : port.takesMany ? " wires" : " wire");
    }
}

QString valueText(const Port& port, const Value& value) {
    const Json json = valueToJson(port, value, {});
    if (json.is_array() && port.type != PortType::Vector) {
        return json.empty() ? "none" : QString("%1 items").arg(json.size());
    }
    if (json.is_number_float()) {
        return QString::number(json.get<double>());
    }
    const QString text = json.is_string() ? json.get<QString>() : QString::fromStdString(json.dump());
    return text.isEmpty() ? "none" : text;
}

const Preset* exampleOf(const NodeType& type) {
    static const QStringList shown{"Shading", "Character", "Environment", "Pattern", "Outline", "Light", "Screen"};
    // These need a whole look round them: a character, or a screen chain.
    const bool needsLook = type.category == "Character" || type.has(Trait::ShownInLook);
    const Preset* smallest = nullptr;
    for (const Preset& preset : builtInPresets()) {
        const std::vector<Node>& nodes = preset.contents.nodes;
        if (std::ranges::any_of(nodes, [&](const Node& node) { return node.type == &type && !node.bypassed; }) &&
            (!needsLook || preset.contents.kind == LookKind::Look) &&
            (!smallest || nodes.size() < smallest->contents.nodes.size())) {
            smallest = &preset;
        }
    }
    return shown.contains(type.category) && !type.has(Trait::StartsChain) && !type.gives(PortType::Rig) ? smallest
                                                                                                        : nullptr;
}

QString examplePicturePath(const NodeType& type) {
    return "images/nodes/" + type.id + ".webp";
}

QString nodeReference() {
    QString page =
        "# Nodes\n\n<!-- Written by `celsmith manual docs` from resources/nodes. -->\n\n"
        "An input marked ○ also takes a wire. A picture shows a preset without the node, and then with it.\n";
    for (const bool inMaterial : {true, false}) {
        page += inMaterial ? "\n## Inside a material\n" : "\n## On the top canvas\n";
        for (const NodeType& type : nodeCatalog()) {
            if (type.inMaterial != inMaterial) {
                continue;
            }
            page += QString("\n### %1 (`%2`)\n\n%3").arg(type.label, type.id, type.help);
            QStringList outputs;
            for (const Port& port : type.outputs) {
                outputs << '`' + port.id + '`';
            }
            page += outputs.isEmpty() ? "\n" : " Gives " + outputs.join(", ") + ".\n";
            if (const Preset* example = exampleOf(type)) {
                page += QString("\n![The %1 preset %2](%3)\n")
                            .arg(lookKindNames()[int(example->contents.kind)], example->name, examplePicturePath(type));
            }
            page += "\n| input | takes | default | meaning |\n|---|---|---|---|\n";
            for (const Port& port : type.inputs) {
                page += QString("| `%1`%2 | %3 | %4 | %5 |\n")
                            .arg(port.id, port.hasSocket && port.holdsValue() ? " ○" : "", acceptedValues(port),
                                 port.holdsValue() ? valueText(port, port.initial) : "", port.help);
            }
        }
    }
    return page;
}

} // namespace celsmith
