#include "core/look/io/interface_json.h"

#include "core/base/text.h"
#include "core/look/edit/editing.h"
#include "core/look/io/reading.h"
#include "core/nodes/descriptor.h"

#include <QMutex>

#include <map>

namespace celsmith {
namespace {

Json portToJson(const Port& port, bool isInput) {
    Json json{{"id", port.id}, {"type", portTypeNames()[int(port.type)]}, {"label", port.label}};
    if (!port.help.isEmpty()) {
        json["help"] = port.help;
    }
    if (!isInput || !port.holdsValue()) {
        return json;
    }
    json["default"] = valueToJson(port, port.initial, {});
    if (port.type == PortType::Number || port.type == PortType::Vector) {
        json["range"] = {numberToJson(port.range.x), numberToJson(port.range.y)};
        json["slider"] = {numberToJson(port.sliderRange.x), numberToJson(port.sliderRange.y)};
    }
    if (port.step > 0) {
        json["step"] = numberToJson(port.step);
    }
    if (!port.unit.isEmpty()) {
        json["unit"] = port.unit;
    }
    if (port.type == PortType::Choice) {
        json["choices"] = port.choices;
    }
    json["socket"] = port.hasSocket;
    json["on_node"] = port.onNode;
    return json;
}

void checkSpan(const Json& json, const QString& place) {
    const Port number{.range = {-1e12, 1e12}};
    reading::check(json.is_array() && json.size() == 2, place, "expected two numbers");
    reading::check(reading::valueOf<double>(number, json[0], place) < reading::valueOf<double>(number, json[1], place),
                   place, "the first number must be the lower");
}

/// So that each fault has the place of its key, and `readPortDescriptor` finds none but in the default.
void checkPortKeys(const Json& json, const QString& place) {
    using namespace reading;
    for (const auto& [name, value] : json.items()) {
        const QString key = QString::fromStdString(name);
        const QString at = place + '.' + key;
        if (key == "range" || key == "slider") {
            checkSpan(value, at);
        } else if (key == "step") {
            valueOf<double>({.range = {0, 1e6}}, value, at);
        } else if (key == "socket" || key == "on_node" || key == "data") {
            valueOf<bool>({.type = PortType::Switch}, value, at);
        } else if (key == "choices") {
            QStringList choices = texts(json, "choices", at);
            check(value.is_array() && !choices.isEmpty() && choices.size() <= qsizetype(mostPorts) &&
                      choices.removeDuplicates() == 0,
                  at, QString("expected a list of 1 to %1 different words").arg(mostPorts));
        } else if (key == "type") {
            using enum PortType;
            Port kinds{.type = Choice};
            for (const PortType type : {Number, Switch, Color, Choice, File, Vector, Ramp, Bands, Highlight, Hull,
                                        Lines, Normal, Bend, Image}) {
                kinds.choices << portTypeNames()[int(type)];
            }
            valueOf<QString>(kinds, value, at);
        } else if (key != "default") {
            check(text(value, at).size() <= longestText, at, QString("is longer than %1 letters").arg(longestText));
        }
    }
}

/// Names the line of an unknown key, and not that of the braces round it.
void checkKeysAt(const Json& json, const QStringList& known, const QStringList& required, const QString& place) {
    const Json none = Json::object();
    for (const auto& item : (json.is_object() ? json : none).items()) {
        if (const QString key = QString::fromStdString(item.key()); !known.contains(key)) {
            throw reading::Fault{(place.isEmpty() ? place : place + '.') + key.left(80).simplified(),
                                 unknownName(key, known)};
        }
    }
    reading::require(checkKeys(json, known, required), place);
}

Port readInterfacePort(const Json& json, bool isInput, bool inMaterial, const QStringList& otherKeys,
                       const QString& place) {
    using namespace reading;
    const QStringList inputKeys{"default", "unit", "range", "slider", "step", "choices", "socket", "on_node"};
    checkKeysAt(json, QStringList{"id", "type", "label", "help"} + (isInput ? inputKeys : QStringList()) + otherKeys,
                {"id", "type"}, place);
    checkPortKeys(json, place);
    Port port = require(readPortDescriptor(json, inMaterial), place + ".default");
    check(checkNodeId(port.id).has_value(), place + ".id", "an id is letters, digits, \"_\" or \"-\"");
    const bool takesWires = !port.holdsValue() || canFeed(PortType::Number, port.type);
    if (!isInput) {
        check(takesWires, place + ".type", "no wire can carry that");
        port.hasSocket = true;
        return port;
    }
    check(!isReservedId(port), place + ".id", QString("\"%1\" is kept for our own nodes").arg(port.id));
    check(!port.holdsValue() || json.contains("default"), place, "\"default\" is missing");
    check(port.type != PortType::File || port.initial == Value(QString()), place + ".default", "expected \"\"");
    check(port.holdsValue() ? takesWires || !port.hasSocket : port.hasSocket, place + ".socket",
          "only a number or a colour has that choice");
    // Any other would give values that a look file could not hold exactly.
    check(port.step == 0 || (std::fmod(port.step, 1.0 / 256) == 0 && std::fmod(port.range.x, 1.0 / 256) == 0),
          place + ".step", "expected a whole number, a half or a quarter, and a range that starts on one");
    check(port.sliderRange.x >= port.range.x && port.sliderRange.y <= port.range.y, place + ".slider",
          QString("expected numbers within the range, which is %1 to %2").arg(port.range.x).arg(port.range.y));
    return port;
}

} // namespace

Json interfaceToJson(const NodeType& type) {
    Json json{{"label", type.label}, {"canvas", type.inMaterial ? "material" : "look"}, {"help", type.help}};
    if (type.order >= 0) {
        json["order"] = type.order;
    }
    json["inputs"] = Json::array();
    json["outputs"] = Json::array();
    std::ranges::for_each(type.inputs, [&](const Port& port) { json["inputs"].push_back(portToJson(port, true)); });
    std::ranges::for_each(type.outputs, [&](const Port& port) { json["outputs"].push_back(portToJson(port, false)); });
    return json;
}

NodeType readInterface(const Json& json, const QStringList& otherKeys, const QStringList& otherPortKeys) {
    using namespace reading;
    checkKeysAt(json, QStringList{"label", "canvas", "help", "order", "inputs", "outputs"} + otherKeys, {"canvas"}, {});
    const Port canvases{.type = PortType::Choice, .choices = {"material", "look"}};
    NodeType type{.label = text(json.value("label", Json("")), "label"),
                  .help = text(json.value("help", Json("")), "help"),
                  .inMaterial = valueOf<QString>(canvases, json["canvas"], "canvas") == "material"};
    for (const auto& [key, ports] : {std::pair("inputs", &type.inputs), {"outputs", &type.outputs}}) {
        const Json list = json.value(key, Json::array());
        check(list.is_array() && list.size() <= mostPorts, key, QString("expected a list of up to %1").arg(mostPorts));
        for (const Json& entry : list) {
            const QString place = QString("%1.%2").arg(key).arg(ports->size());
            const Port port = readInterfacePort(entry, ports == &type.inputs, type.inMaterial, otherPortKeys, place);
            check(!std::ranges::contains(*ports, port.id, &Port::id), place + ".id", "another has that id");
            check(type.inMaterial ? port.type != PortType::Image
                                  : port.type == PortType::Image || (port.holdsValue() && !port.hasSocket),
                  place + ".type", "no wire on that canvas carries it");
            ports->push_back(port);
        }
    }
    const auto isImage = [](const Port* port) { return port && port->type == PortType::Image; };
    const Json order = json.value("order", Json(nodeType("bloom").order));
    if (const double place = valueOf<double>({.range = {1, lastChainOrder}, .step = 1}, order, "order");
        isImage(type.input("image")) && isImage(type.output("image"))) {
        type.order = int(place);
    }
    return type;
}

bool isReservedId(const Port& port) {
    static const QStringList reserved{"bypass", "catch_all", "keys", "objects", "parts", "strokes"};
    return reserved.contains(port.id) || (port.id == "push" && port.type != PortType::Number) ||
           (port.id == "image" && port.type != PortType::Image);
}

const NodeType* keptType(const NodeType& type, const QString& version) {
    static QMutex mutex;
    // Never destroyed, since a thread may outlast the program's statics.
    static auto& kept = *new std::map<std::tuple<QString, Origin, const NodeType*, std::string, QString>, NodeType>;
    auto key = std::tuple(type.id, type.origin, type.group, interfaceToJson(type).dump(), version);
    const QMutexLocker lock(&mutex);
    return &kept.try_emplace(std::move(key), type).first->second;
}

} // namespace celsmith
