#include "core/compile/own/own_descriptor.h"

#include "core/base/json_lines.h"
#include "core/base/text.h"
#include "core/compile/host/contract.h"
#include "core/compile/own/own_arguments.h"
#include "core/look/io/interface_json.h"
#include "core/look/io/reading.h"
#include "core/nodes/own_nodes.h"

#include <QRegularExpression>

namespace celsmith {
namespace {

using reading::check;

constexpr size_t mostOwnInputs = 32;
constexpr size_t mostOwnPasses = 4;

/// It becomes part of a name in every shader.
void checkWord(const QString& word, const QString& place) {
    static const QRegularExpression form(R"(\A[a-z](_?[a-z0-9]){0,31}\z)");
    check(word.contains(form), place, "expected up to 32 small letters and digits, with single \"_\" between them");
}

/// Engines put it between quotes.
void checkLabel(const QString& label, const QString& place) {
    static const QRegularExpression form(R"(\A[\w \-+/().,:%&'°]{0,60}\z)",
                                         QRegularExpression::UseUnicodePropertiesOption);
    check(label.contains(form) && !label.contains("//"), place,
          "expected up to 60 letters, digits, spaces and - + / ( ) . , : % & '");
}

/// It goes into comments of shaders, which may lie within the strings of a script.
QString fitForAComment(const QString& help) {
    static const QRegularExpression unprintable(R"([\p{Cc}\p{Cf}\p{Cs}])");
    static const QRegularExpression withinAPair(R"((?<=[*<])(?=/)|(?<=/)(?=\*)|(?<=\$)(?=\{)|(?<=\?)(?=\?))");
    return help.simplified()
        .remove(unprintable)
        .replace('\\', '/')
        .replace('`', '\'')
        .replace(withinAPair, " ")
        .left(longestText);
}

void checkOwnPorts(NodeType& type) {
    using enum PortType;
    check(type.inputs.size() <= mostOwnInputs, "inputs", QString("a node has at most %1").arg(mostOwnInputs));
    check(!type.outputs.empty(), "outputs", "a node needs an output");
    check(std::ranges::count(type.inputs, Ramp, &Port::type) <= 1, "inputs", "a node has at most one ramp");
    check(type.inMaterial || (type.order > 0 && type.inputs.front().id == "image"), "inputs",
          R"(a screen node's first input and its output are {"id": "image", "type": "image"})");
    check(type.inMaterial || type.outputs.size() == 1, "outputs", "a screen node has one output");
    for (const auto& [key, ports] : {std::pair("inputs", &type.inputs), {"outputs", &type.outputs}}) {
        for (Port& port : *ports) {
            const QString place = QString("%1.%2.").arg(key).arg(&port - ports->data());
            checkWord(port.id, place + "id");
            checkLabel(port.label, place + "label");
            checkLabel(port.unit, place + "unit");
            std::ranges::for_each(port.choices, [&](const QString& choice) { checkWord(choice, place + "choices"); });
            port.help = fitForAComment(port.help);
            check(!QList{Bands, Hull, Lines}.contains(port.type) && (type.inMaterial || port.type != File) &&
                      (port.type != Image || port.id == "image") && (port.type != Bend || ports == &type.outputs),
                  place + "type", "a node of one's own cannot have that here");
            check(port.function.isEmpty() == (ports == &type.inputs), place + "function",
                  "each output, and no input, names a function");
        }
    }
}

void readOwnLookups(const Json& json, NodeType& type) {
    reading::forEachIn(json, "lookups", [&](const QString& argument, const Json& lookup, const QString& place) {
        checkWord(argument, place);
        reading::require(checkKeys(lookup, {"input", "at"}, {"input", "at"}), place);
        const Port* input = type.input(reading::text(lookup["input"], place + ".input"));
        check(input && (input->type == PortType::File || input->type == PortType::Ramp), place + ".input",
              "expected the id of a file or a ramp among the inputs");
        type.lookups[argument] = {input->id, reading::text(lookup["at"], place + ".at")};
    });
}

void readOwnPasses(const Json& json, NodeType& type) {
    using namespace reading;
    const Json passes = json.value("passes", Json::array());
    check(passes.is_array() && passes.size() <= (type.inMaterial ? 0 : mostOwnPasses), "passes",
          QString("a screen node has a list of up to %1, and any other has none").arg(mostOwnPasses));
    for (const Json& pass : passes) {
        const QString place = QString("passes.%1").arg(type.passes.size());
        require(checkKeys(pass, {"id", "function", "shrink"}, {"id", "function"}), place);
        const int shrink =
            int(valueOf<double>({.range = {1, 8}, .step = 1}, pass.value("shrink", Json(1)), place + ".shrink"));
        check(8 % shrink == 0, place + ".shrink", "expected 1, 2, 4 or 8");
        type.passes.push_back({text(pass["id"], place + ".id"), text(pass["function"], place + ".function"), shrink});
        checkWord(type.passes.back().id, place + ".id");
    }
    forEachIn(json, "reach", [&](const QString& id, const Json& factor, const QString& place) {
        const Port* input = type.input(id);
        check(!type.inMaterial && input && input->type == PortType::Number, place,
              "expected a number among a screen node's inputs");
        type.reach[id] = float(valueOf<double>({.range = {0, 16}}, factor, place));
        check(input->range.x >= 0 && input->range.y * type.reach[id] <= 1000, place,
              "over its range, a node must reach from 0 to 1000 pixels");
    });
}

void checkNamesDiffer(const NodeType& type) {
    const QStringList names = shaderNamesOf(type);
    const auto checkName = [&](const QString& name, const QString& place) {
        static const QRegularExpression ofARamp(R"(^stop_\d)");
        check(names.count(name) == 1 && !name.contains(ofARamp) && !contract().variables.contains(name), place,
              QString("\"%1\" already means something in a shader; choose another name").arg(name));
    };
    for (size_t i = 0; i < type.inputs.size(); ++i) {
        checkName(type.inputs[i].id, QString("inputs.%1.id").arg(i));
    }
    for (size_t i = 0; i < type.passes.size(); ++i) {
        checkName(type.passes[i].id, QString("passes.%1.id").arg(i));
    }
    for (const QString& argument : type.lookups.keys()) {
        checkName(argument, "lookups." + argument);
        const QRegularExpression numbered('^' + argument + R"(_\d+$)");
        check(names.filter(numbered).isEmpty(), "lookups." + argument,
              "another name is this one with a number; choose another");
    }
}

NodeType readOwnType(const QString& typeId, const Json& json) {
    NodeType type = readInterface(json, {"functions", "lookups", "passes", "reach"}, {"function", "data"});
    type.id = typeId;
    type.label = type.label.isEmpty() ? labelOf(ownNodeName(typeId)) : type.label;
    type.category = "Own";
    type.origin = Origin::Own;
    checkLabel(type.label, "label");
    checkOwnPorts(type);
    reading::forEachIn(json, "functions", [&](const QString& role, const Json& name, const QString& place) {
        const QString known = type.inMaterial ? "light" : "background";
        check(role == known, place, unknownName(role, {known}));
        type.functions[role] = reading::text(name, place);
    });
    const Port* color = type.input("color");
    check(!type.functions.contains("light") || (color && color->type == PortType::Color && type.gives(PortType::Color)),
          "functions.light",
          "a node that sums lights needs a colour input called \"color\", and a colour as its first output");
    readOwnLookups(json, type);
    readOwnPasses(json, type);
    checkNamesDiffer(type);
    return type;
}

} // namespace

QStringList shaderNamesOf(const NodeType& type) {
    QStringList names = type.inMaterial ? QStringList{"out"} : QStringList{"out", "input"};
    std::ranges::transform(type.inputs, std::back_inserter(names), &Port::id);
    std::ranges::transform(type.passes, std::back_inserter(names), &NodePass::id);
    for (const Port& port : type.outputs | std::views::drop(1)) {
        names << port.id + "_out";
    }
    for (const QString& argument : type.lookups.keys()) {
        names << argument << argument + "_at";
    }
    return names;
}

Result<NodeType> readOwnDescriptor(const QString& typeId, const QString& path, const QString& text,
                                   const QMap<QString, Function>& functions) {
    const auto json = parseJson(text);
    if (!json) {
        static const QRegularExpression line(R"(^line (\d+)(, column \d+)?: )");
        const auto match = line.match(json.error().message);
        return failure(QString("%1:%2: %3")
                           .arg(path, match.hasMatch() ? match.captured(1) : QString::number(lineOfRepeatedKey(text)),
                                json.error().message.mid(match.capturedLength())));
    }
    try {
        NodeType type = readOwnType(typeId, *json);
        return checkOwnFunctions(type, functions).transform([&] { return type; });
    } catch (const reading::Fault& fault) {
        const QString key = fault.place.section('.', -1);
        return failure(QString("%1:%2: %3")
                           .arg(path, QString::number(lineOfPlace(text, fault.place)),
                                (key.isEmpty() || key[0].isDigit() ? QString() : key + ": ") + fault.cause));
    }
}

} // namespace celsmith
