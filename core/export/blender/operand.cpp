#include "core/export/blender/operand.h"

#include "core/base/text.h"
#include "core/export/common/descriptions.h"

namespace celsmith::blender {
namespace {

bool isWide(Type type) {
    return type.size > 1 || type == samplerType;
}

Json fourthSocketOf(const Json& socket) {
    return socketOf(floatType, socket["name"].get<QString>() + " W");
}

} // namespace

Operand Operand::constant(Type type, Numbers numbers) {
    return {type,
            type.size == 1 ? Wire(numbers.x) : Wire(glm::dvec3{numbers.x, numbers.y, type.size > 2 ? numbers.z : 0}),
            type.size == 4 ? numbers.w : 0};
}

Operand Operand::ofGroup(Type type, int node, int firstOutput) {
    return {type, {node, firstOutput, isWide(type)}, type.size == 4 ? Wire(node, firstOutput + 1) : Wire()};
}

Numbers Operand::numbers() const {
    return {head.constant, type.size == 4 ? fourth.constant.x : head.constant.x};
}

std::vector<Numbers> Operand::possibleValues() const {
    if (isConstant()) {
        return {numbers()};
    }
    const std::vector<Numbers> known = guesses ? guesses() : std::vector<Numbers>();
    return known.empty() && type == boolType ? std::vector{Numbers(0), Numbers(1)} : known;
}

Operand gathered(Graph& graph, Type type, std::vector<Wire> components) {
    components.resize(4);
    return {type, type.size == 1 ? components[0] : graph.combine(components[0], components[1], components[2]),
            components[3]};
}

Json socketOf(Type type, const QString& name, const QString& help) {
    return {{"name", name},
            {"type", type == samplerType ? "NodeSocketColor"
                     : type.size > 1     ? "NodeSocketVector"
                                         : "NodeSocketFloat"},
            {"settings", {{"description", help}}}};
}

Json socketOf(const Port& port, Type type) {
    Json socket = socketOf(type, port.label.isEmpty() ? labelOf(port.id) : port.label, port.help);
    Json& settings = socket["settings"];
    if (port.type == PortType::Number && type == floatType) {
        const auto* initial = std::get_if<double>(&port.initial);
        settings.update(
            {{"min_value", port.range.x}, {"max_value", port.range.y}, {"default_value", initial ? *initial : 0}});
    } else if (port.type == PortType::Color && type == vec3Type) {
        const auto* initial = std::get_if<Color>(&port.initial);
        socket["type"] = "NodeSocketColor";
        settings["default_value"] = describeVector(initial ? initial->linear() : glm::vec3(1));
    } else if (const auto* vector = std::get_if<glm::dvec3>(&port.initial); vector && type == vec3Type) {
        settings["default_value"] = describeVector(*vector);
    } else if (port.type == PortType::Switch && type == boolType) {
        socket["type"] = "NodeSocketBool";
        settings["default_value"] = port.initial == Value(true);
    } else if (const auto* choice = std::get_if<QString>(&port.initial); choice && type == intType) {
        QStringList numbered;
        for (const QString& name : port.choices) {
            numbered << QString::number(numbered.size()) + ' ' + name;
        }
        socket["type"] = "NodeSocketInt";
        settings.update({{"description", port.help + " (" + numbered.join(", ") + ')'},
                         {"min_value", 0},
                         {"max_value", port.choices.size() - 1},
                         {"default_value", port.choices.indexOf(*choice)}});
    }
    return socket;
}

Operand addInputs(Graph& graph, Type type, const Json& socket) {
    const Wire head = graph.addInput(socket, isWide(type));
    return {type, head, type.size == 4 ? graph.addInput(fourthSocketOf(socket), false) : Wire()};
}

int addOutputs(Graph& graph, const Operand& value, const Json& socket) {
    const int first = graph.addOutput(socket, value.head);
    if (value.type.size == 4) {
        graph.addOutput(fourthSocketOf(socket), value.fourth);
    }
    return first;
}

Operand fromImage(Graph& graph, const Wire& image) {
    return {vec4Type, image, {graph.add({"CompositorNodeSeparateColor", Json::object(), {{0, image}}}), 3}};
}

Operand toImage(Graph& graph, const Operand& color) {
    Graph::Node node{"CompositorNodeCombineColor"};
    for (int i = 0; i < 4; ++i) {
        node.inputs.emplace_back(i, color.component(graph, i));
    }
    return {samplerType, {graph.add(node), 0, true}};
}

} // namespace celsmith::blender
