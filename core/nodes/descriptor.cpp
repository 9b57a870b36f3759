#include "core/nodes/descriptor.h"

#include "core/base/text.h"
#include "core/nodes/value_json.h"
#include "core/scene/role.h"

#include <QCoreApplication>

#include <algorithm>

namespace celsmith {
namespace {

template <typename T>
T orThrow(Result<T> result) {
    if (!result) {
        throw std::invalid_argument(result.error().message.toStdString());
    }
    if constexpr (!std::is_void_v<T>) {
        return std::move(*result);
    }
}

int indexAmong(const QString& word, const QStringList& known) {
    return orThrow(known.contains(word) ? Result<int>(known.indexOf(word)) : failure(unknownName(word, known)));
}

glm::dvec2 pairOr(const Json& json, const char* key, glm::dvec2 fallback) {
    return json.contains(key) ? glm::dvec2(json[key][0].get<double>(), json[key][1].get<double>()) : fallback;
}

QString translated(const QString& text) {
    return QCoreApplication::translate("Nodes", qUtf8Printable(text));
}

ChangeKind changeKindOf(const Json& json, PortType type) {
    if (json.contains("changes")) {
        return ChangeKind(indexAmong(json["changes"], {"nothing", "value", "pose", "plan"}));
    }
    // Any other may choose a pass, a texture or a part.
    using enum PortType;
    return QList{Number, Color, Vector, Ramp, Bands}.contains(type) ? ChangeKind::Value : ChangeKind::Plan;
}

Port readPort(const Json& json, bool valuesTakeWires) {
    orThrow(checkKeys(json, {"id",   "type",     "label",       "help",    "default", "unit",      "range",    "slider",
                             "step", "choices",  "socket",      "many",    "on_node", "histogram", "argument", "handle",
                             "data", "function", "sizes_marks", "changes", "needs",   "unless"},
                      {"id", "type"}));
    Port port{.id = json.at("id").get<QString>()};
    port.label = translated(json.value("label", labelOf(port.id)));
    port.help = translated(json.value("help", QString()));
    port.type = PortType(indexAmong(json["type"], portTypeNames()));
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
    port.sizesMarks = json.value("sizes_marks", false);
    port.changeKind = changeKindOf(json, port.type);
    port.needs.entries = json.value("needs", QStringList());
    if (json.contains("default")) {
        port.initial = orThrow(valueFromJson(port, json["default"], {}));
    }
    if (json.contains("unless")) {
        port.needs.unless = orThrow(valueFromJson(port, json["unless"], {}));
    }
    return port;
}

NodePass readPass(const Json& json) {
    orThrow(checkKeys(json, {"id", "function", "shrink", "exact", "sum", "near_model"}, {"id", "function"}));
    const Json sum = json.value("sum", Json::object());
    orThrow(checkKeys(sum, {"of", "reach", "along"}));
    return {.id = json["id"],
            .function = json["function"],
            .shrink = json.value("shrink", 1),
            .isExact = json.value("exact", false),
            .sumOf = sum.value("of", QString()),
            .sumReach = sum.value("reach", QString()),
            .sumsRows = indexAmong(sum.value("along", QString("x")), {"x", "y"}) == 0,
            .isNearModel = json.value("near_model", false)};
}

void readPorts(const Json& json, NodeType& type) {
    for (const Json& entry : member(json, "inputs")) {
        // A name stands for a group of inputs that several nodes share.
        const Json ports = entry.is_string() ? builtInJson("resources/nodes/groups/" + entry.get<QString>() + ".json")
                                             : Json::array({entry});
        for (const Json& port : ports) {
            type.inputs.push_back(readPort(port, type.inMaterial));
            if (type.inputs.back().holdsValue() && !port.contains("default")) {
                orThrow<void>(failure(type.inputs.back().id + " has no default"));
            }
        }
    }
    for (const Json& port : member(json, "outputs")) {
        type.outputs.push_back(readPort(port, true));
    }
}

/// Once the ports are read.
void readShading(const Json& json, NodeType& type) {
    const QStringList valueIds = type.valueIds();
    const auto valueId = [&](const QString& id) { return id.isEmpty() ? id : valueIds[indexAmong(id, valueIds)]; };
    for (const auto& [role, name] : member(json, "functions").items()) {
        static const QStringList roles{"light",    "color", "alpha",    "shadow",    "position",
                                       "overfill", "depth", "furthest", "background"};
        type.functions[roles[indexAmong(QString::fromStdString(role), roles)]] = name.get<QString>();
    }
    for (const auto& [argument, lookup] : member(json, "lookups").items()) {
        orThrow(checkKeys(lookup, {"input", "at", "map"}, {"at"}));
        type.lookups[QString::fromStdString(argument)] = {valueId(lookup.value("input", QString())), lookup["at"],
                                                          lookup.value("map", QString())};
    }
    for (const auto& [input, factor] : member(json, "reach").items()) {
        type.reach[valueId(QString::fromStdString(input))] = factor.get<float>();
    }
    type.readsRadii = valueId(json.value("reads_radii", QString()));
    std::ranges::transform(member(json, "passes"), std::back_inserter(type.passes), readPass);
}

} // namespace

Result<Port> readPortDescriptor(const Json& json, bool valuesTakeWires) try {
    return readPort(json, valuesTakeWires);
} catch (const std::exception& fault) {
    return failure(QString::fromUtf8(fault.what()));
}

Result<NodeType> readDescriptor(const QString& id, const Json& json) try {
    static const QStringList traitNames{
        "sun",      "point_light",    "spot_light",        "ambient_light", "physical", "starts_chain",
        "occludes", "replaces_color", "gives_model_color", "shown_in_look", "animated", "rounds_mass"};
    orThrow(checkKeys(json,
                      {"label", "category", "canvas", "help", "root", "traits", "needs", "order", "inputs", "outputs",
                       "functions", "lookups", "passes", "reach", "reads_radii"},
                      {"label", "category", "canvas", "help"}));
    NodeType type{.id = id,
                  .label = translated(json["label"]),
                  .category = json["category"],
                  .help = translated(json["help"]),
                  .inMaterial = indexAmong(json["canvas"], {"look", "material"}) == 1,
                  .isRoot = json.value("root", false),
                  .order = json.value("order", -1),
                  .needs = json.value("needs", QStringList())};
    for (const Json& trait : member(json, "traits")) {
        type.traits << Trait(indexAmong(trait, traitNames));
    }
    readPorts(json, type);
    readShading(json, type);
    return type;
} catch (const std::exception& fault) {
    return failure(QString::fromUtf8(fault.what()));
}

} // namespace celsmith
