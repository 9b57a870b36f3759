#include "core/nodes/catalog.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/nodes/value_json.h"
#include "core/scene/role.h"

#include <QCoreApplication>

#include <algorithm>

namespace celsmith {
namespace {

Json builtInJson(const QString& path) {
    return Json::parse(builtInText(path).toStdString());
}

glm::dvec2 pairOr(const Json& json, const char* key, glm::dvec2 fallback) {
    return json.contains(key) ? glm::dvec2(json[key][0].get<double>(), json[key][1].get<double>()) : fallback;
}

QString translated(const QString& text) {
    return QCoreApplication::translate("Nodes", qUtf8Printable(text));
}

Port readPort(const Json& json, bool valuesTakeWires) {
    Port port{.id = json.at("id").get<QString>()};
    port.label = translated(json.value("label", labelOf(port.id)));
    port.help = translated(json.value("help", QString()));
    port.type = PortType(portTypeNames().indexOf(json.at("type").get<QString>()));
    port.unit = json.value("unit", QString());
    port.range = pairOr(json, "range", port.range);
    port.sliderRange = pairOr(json, "slider", port.range);
    port.step = json.value("step", 0.0);
    const Json choices = json.value("choices", Json::array());
    port.choices = choices == "roles" ? roleNames() : choices.get<QStringList>();
    port.hasSocket =
        json.value("socket", !port.holdsValue() || (valuesTakeWires && canFeed(PortType::Number, port.type)));
    port.takesMany = json.value("many", false);
    port.onNode = json.value("on_node", false);
    port.overHistogram = json.value("histogram", false);
    port.argument = json.value("argument", port.id);
    port.handle = json.value("handle", QString());
    port.holdsData = json.value("data", false);
    port.function = json.value("function", QString());
    if (json.contains("default")) {
        port.initial = valueFromJson(port, json["default"], {}).value();
    }
    return port;
}

NodePass readPass(const Json& json) {
    const Json sum = json.value("sum", Json::object());
    return {json.at("id").get<QString>(),   json.at("function").get<QString>(), json.value("shrink", 1),
            json.value("exact", false),     sum.value("of", QString()),         sum.value("reach", QString()),
            sum.value("along", "x") == "x", json.value("at_most", QString()),   json.value("near_model", false)};
}

NodeType readNodeType(const QString& id) {
    const Json json = builtInJson("resources/nodes/" + id + ".json");
    NodeType type{.id = id,
                  .label = translated(json.at("label").get<QString>()),
                  .category = json.at("category").get<QString>(),
                  .help = translated(json.at("help").get<QString>()),
                  .inMaterial = json.at("canvas") == "material",
                  .isRoot = json.value("root", false)};
    for (const Json& entry : json.value("inputs", Json::array())) {
        // A name stands for a group of inputs that several nodes share.
        const Json ports = entry.is_string() ? builtInJson("resources/nodes/groups/" + entry.get<QString>() + ".json")
                                             : Json::array({entry});
        for (const Json& port : ports) {
            type.inputs.push_back(readPort(port, type.inMaterial));
        }
    }
    for (const Json& port : json.value("outputs", Json::array())) {
        type.outputs.push_back(readPort(port, true));
    }
    const Json functions = json.value("functions", Json::object());
    for (const auto& [role, name] : functions.items()) {
        type.functions[QString::fromStdString(role)] = name.get<QString>();
    }
    const Json lookups = json.value("lookups", Json::object());
    for (const auto& [argument, lookup] : lookups.items()) {
        type.lookups[QString::fromStdString(argument)] = {lookup.value("input", QString()),
                                                          lookup.at("at").get<QString>()};
    }
    type.order = json.value("order", type.order);
    type.readsRadii = json.value("reads_radii", QString());
    std::ranges::transform(json.value("passes", Json::array()), std::back_inserter(type.passes), readPass);
    const Json reach = json.value("reach", Json::object());
    for (const auto& [input, factor] : reach.items()) {
        type.reach[QString::fromStdString(input)] = factor.get<float>();
    }
    return type;
}

const Port* findPort(const std::vector<Port>& ports, const QString& id) {
    const auto found = std::ranges::find(ports, id, &Port::id);
    return found == ports.end() ? nullptr : &*found;
}

} // namespace

const Port* NodeType::input(const QString& portId) const {
    return findPort(inputs, portId);
}

const Port* NodeType::output(const QString& portId) const {
    return findPort(outputs, portId);
}

const Port* NodeType::inputForArgument(const QString& name) const {
    const auto found = std::ranges::find(inputs, name, &Port::argument);
    return found == inputs.end() ? nullptr : &*found;
}

const Port* NodeType::passedThrough(const Port& output) const {
    const bool passes = !inputs.empty() && &output == &outputs.front() && inputs.front().hasSocket &&
                        inputs.front().type == output.type;
    return passes ? &inputs.front() : nullptr;
}

QStringList NodeType::valueIds() const {
    QStringList ids;
    for (const Port& port : inputs) {
        if (port.holdsValue()) {
            ids << port.id;
        }
    }
    return ids;
}

const QMap<QString, NodeType>& nodeCatalog() {
    static const auto catalog = [] {
        QMap<QString, NodeType> types;
        for (const QFileInfo& file : QDir(":/resources/nodes").entryInfoList({"*.json"})) {
            types.insert(file.baseName(), readNodeType(file.baseName()));
        }
        return types;
    }();
    return catalog;
}

const NodeType& nodeType(const QString& id) {
    const auto found = nodeCatalog().constFind(id);
    if (found == nodeCatalog().constEnd()) {
        qFatal("No node type is called %s", qPrintable(id));
    }
    return *found;
}

} // namespace celsmith
