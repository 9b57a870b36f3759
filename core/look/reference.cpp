#include "core/look/reference.h"

#include "core/look/value_json.h"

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
    const QString text = json.is_string() ? json.get<QString>() : QString::fromStdString(json.dump());
    return text.isEmpty() ? "none" : text;
}

QString nodeReference() {
    QString page = "# Nodes\n\n<!-- Written by `celsmith list --markdown` from resources/nodes. -->\n\n"
                   "An input marked ○ also takes a wire.\n";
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
