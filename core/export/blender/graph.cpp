#include "core/export/blender/graph.h"

#include <QMap>

#include <algorithm>
#include <numeric>
#include <ranges>

namespace celsmith::blender {
namespace {

Json printNode(const Graph::Node& node, const std::function<int(int)>& numberOf) {
    Json printed{{"type", node.type}, {"settings", node.settings}, {"values", Json::array()}, {"links", Json::array()}};
    for (const auto& [input, wire] : node.inputs) {
        const glm::dvec3 value = wire.constant;
        wire.isConstant() ? printed["values"].push_back(Json::array(
                                {input, wire.isVector ? Json::array({value.x, value.y, value.z}) : Json(value.x)}))
                          : printed["links"].push_back(Json::array({input, numberOf(wire.node), wire.output}));
    }
    for (const auto& [input, choice] : node.choices.items()) {
        printed["values"].push_back(Json::array({input, choice}));
    }
    return printed;
}

Graph::Node operationNode(const char* type, const QString& operation, const std::vector<Wire>& operands) {
    Graph::Node node{type, {{"operation", operation}}};
    for (const Wire& operand : operands) {
        node.inputs.emplace_back(node.inputs.size(), operand);
    }
    return node;
}

} // namespace

int Graph::add(const Node& node) {
    const auto [entry, isNew] = m_known.try_emplace(printNode(node, std::identity()).dump(), int(m_nodes.size()));
    if (isNew) {
        m_nodes.push_back(node);
    }
    return entry->second;
}

Wire Graph::addInput(const Json& socket, bool isVector) {
    m_inputs.push_back(socket);
    return {add({"NodeGroupInput"}), m_inputs.size() - 1, isVector};
}

int Graph::addOutput(const Json& socket, const Wire& wire) {
    m_results.inputs.emplace_back(m_outputs.size(), wire);
    m_outputs.push_back(socket);
    return int(m_outputs.size()) - 1;
}

void Graph::label(const Wire& wire, const QString& name) {
    // The others have several outputs, or a name of their own.
    if (isOfType(wire, "ShaderNodeMath") || isOfType(wire, "ShaderNodeVectorMath") || isOfType(wire, "ShaderNodeMix") ||
        isOfType(wire, "ShaderNodeCombineXYZ")) {
        QString& label = m_nodes[size_t(wire.node)].label;
        label = label.isEmpty() ? name : label;
    }
}

bool Graph::isOfType(const Wire& wire, const char* type) const {
    return !wire.isConstant() && m_nodes[size_t(wire.node)].type == type;
}

std::optional<Wire> Graph::simplified(const QString& operation, const std::vector<Wire>& operands) {
    const Wire& left = operands.front();
    const Wire& right = operands.back();
    const auto asWide = [&](const Wire& wire) {
        return (left.isVector || right.isVector) && !wire.isVector ? combine(wire, wire, wire) : wire;
    };
    if (operation == "MULTIPLY" && (left.is(0) || right.is(0))) {
        return asWide(0);
    }
    if (((operation == "MULTIPLY" || operation == "DIVIDE") && right.is(1)) ||
        ((operation == "ADD" || operation == "SUBTRACT") && right.is(0))) {
        return asWide(left);
    }
    if ((operation == "MULTIPLY" && left.is(1)) || (operation == "ADD" && left.is(0))) {
        return asWide(right);
    }
    if (operation == "SUBTRACT" && left.is(1) && right.is(1)) {
        return asWide(0);
    }
    return std::nullopt;
}

Wire Graph::math(const QString& operation, const std::vector<Wire>& operands) {
    static const QMap<QString, QString> onVectors{
        {"ABSOLUTE", "ABSOLUTE"}, {"ADD", "ADD"},           {"CEIL", "CEIL"},
        {"COSINE", "COSINE"},     {"DIVIDE", "DIVIDE"},     {"FLOOR", "FLOOR"},
        {"FRACT", "FRACTION"},    {"MAXIMUM", "MAXIMUM"},   {"MINIMUM", "MINIMUM"},
        {"MULTIPLY", "MULTIPLY"}, {"POWER", "POWER"},       {"SIGN", "SIGN"},
        {"SINE", "SINE"},         {"SUBTRACT", "SUBTRACT"}, {"MULTIPLY_ADD", "MULTIPLY_ADD"}};
    if (const auto simple = simplified(operation, operands)) {
        return *simple;
    }
    if (std::ranges::none_of(operands, &Wire::isVector)) {
        return {add(operationNode("ShaderNodeMath", operation, operands)), 0};
    }
    if (onVectors.contains(operation)) {
        return vectorMath(onVectors[operation], operands, true);
    }
    std::array<Wire, 3> results;
    for (int i = 0; i < 3; ++i) {
        const auto own = [&](const Wire& operand) { return component(operand, i); };
        results[size_t(i)] = math(operation, operands | std::views::transform(own) | std::ranges::to<std::vector>());
    }
    return combine(results[0], results[1], results[2]);
}

Wire Graph::vectorMath(const QString& operation, const std::vector<Wire>& operands, bool givesVector) {
    return {add(operationNode("ShaderNodeVectorMath", operation, operands)), givesVector ? 0 : 1, givesVector};
}

Wire Graph::mix(const Wire& from, const Wire& to, const Wire& share) {
    if (share.is(0) || share.is(1)) {
        return share.is(0) ? from : to;
    }
    // The node has the sockets of all its types, one type after another.
    const int first = from.isVector ? 4 : 2;
    return {add({"ShaderNodeMix",
                 {{"data_type", from.isVector ? "VECTOR" : "FLOAT"},
                  {"factor_mode", share.isVector ? "NON_UNIFORM" : "UNIFORM"},
                  {"clamp_factor", false}},
                 {{int(share.isVector), share}, {first, from}, {first + 1, to}}}),
            int(from.isVector), from.isVector};
}

Wire Graph::choose(const Wire& condition, const Wire& yes, const Wire& no) {
    if (condition.isConstant() || yes == no) {
        return condition.is(0) ? no : yes;
    }
    const Wire otherwise = math("MULTIPLY", {no, math("SUBTRACT", {1, condition})});
    return yes.is(0)         ? otherwise
           : otherwise.is(0) ? math("MULTIPLY", {yes, condition})
                             : math("MULTIPLY_ADD", {yes, condition, otherwise});
}

Wire Graph::combine(const Wire& x, const Wire& y, const Wire& z) {
    if (x.isConstant() && y.isConstant() && z.isConstant()) {
        return Wire(glm::dvec3{x.constant.x, y.constant.x, z.constant.x});
    }
    if (isOfType(x, "ShaderNodeSeparateXYZ") && x.output == 0 && y == Wire(x.node, 1) && z == Wire(x.node, 2)) {
        return m_nodes[size_t(x.node)].inputs.front().second;
    }
    return {add({"ShaderNodeCombineXYZ", Json::object(), {{0, x}, {1, y}, {2, z}}}), 0, true};
}

Wire Graph::component(const Wire& vector, int index) {
    if (!vector.isVector) {
        return vector;
    }
    if (vector.isConstant()) {
        return vector.constant[index];
    }
    if (isOfType(vector, "ShaderNodeCombineXYZ")) {
        return m_nodes[size_t(vector.node)].inputs[size_t(index)].second;
    }
    return {add({"ShaderNodeSeparateXYZ", Json::object(), {{0, vector}}}), index};
}

Json Graph::print() const {
    std::vector<Node> nodes = m_nodes;
    std::vector<int> isKept(nodes.size());
    std::ranges::for_each(m_ends, [&](int end) { isKept[size_t(end)] = 1; });
    if (!m_outputs.empty()) {
        nodes.push_back(m_results);
        isKept.push_back(1);
    }
    for (size_t i = nodes.size(); i-- > 0;) {
        for (const Wire& wire : nodes[i].inputs | std::views::values) {
            if (isKept[i] != 0 && !wire.isConstant()) {
                isKept[size_t(wire.node)] = 1;
            }
        }
    }
    std::vector<int> numbers(nodes.size());
    std::exclusive_scan(isKept.begin(), isKept.end(), numbers.begin(), 0);
    Json printed = Json::array();
    for (size_t i = 0; i < nodes.size(); ++i) {
        if (isKept[i] != 0) {
            printed.push_back(printNode(nodes[i], [&](int node) { return numbers[size_t(node)]; }));
            printed.back()["label"] = nodes[i].label;
        }
    }
    return {{"inputs", m_inputs}, {"outputs", m_outputs}, {"nodes", printed}};
}

} // namespace celsmith::blender
