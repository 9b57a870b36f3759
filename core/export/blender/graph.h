#pragma once

#include "core/base/json.h"

#include <glm/glm.hpp>

#include <map>

namespace celsmith::blender {

/// An output of a node, or a constant.
struct Wire {
    Wire(double number = 0) : constant(number) {} // NOLINT(google-explicit-constructor)
    explicit Wire(glm::dvec3 vector) : isVector(true), constant(vector) {}
    Wire(int node, Json output, bool isVector = false) : node(node), output(std::move(output)), isVector(isVector) {}

    bool isConstant() const { return node < 0; }
    bool is(double number) const { return isConstant() && constant == glm::dvec3(number); }
    bool operator==(const Wire&) const = default;

    int node = -1;
    Json output; ///< Its index or its name.
    bool isVector = false;
    glm::dvec3 constant{0};
};

/// One of Blender's node trees, as resources/export/blender/celsmith_look/trees.py builds it.
/// Like nodes are made once, and those that lead nowhere are left out.
class Graph {
public:
    struct Node {
        QString type; ///< Blender's, or `group`, `source` or `image`.
        Json settings = Json::object();
        std::vector<std::pair<Json, Wire>> inputs; ///< By index or by name.
        Json choices = Json::object();             ///< The inputs that take text.
        QString label;
    };

    int add(const Node& node);
    /// For a node that is an end in itself, such as a material's output.
    void addEnd(const Node& node) { m_ends.push_back(add(node)); }
    Wire addInput(const Json& socket, bool isVector);
    /// Gives its index.
    int addOutput(const Json& socket, const Wire& wire);
    /// Names the node, unless it has a name.
    void label(const Wire& wire, const QString& name);

    /// By the name of a Math node's operation. It works by component if any operand is a vector.
    Wire math(const QString& operation, const std::vector<Wire>& operands);
    /// By the name of a Vector Math node's operation.
    Wire vectorMath(const QString& operation, const std::vector<Wire>& operands, bool givesVector);
    Wire mix(const Wire& from, const Wire& to, const Wire& share);
    /// `condition` is 0 or 1. Unlike a mix, it is exact however unlike the two are in size.
    Wire choose(const Wire& condition, const Wire& yes, const Wire& no);
    Wire combine(const Wire& x, const Wire& y, const Wire& z);
    /// A scalar is each of its own components.
    Wire component(const Wire& vector, int index);

    size_t size() const { return m_nodes.size(); }
    /// `inputs`, `outputs` and `nodes`, of which each comes after those that it reads.
    Json print() const;

private:
    std::optional<Wire> simplified(const QString& operation, const std::vector<Wire>& operands);
    bool isOfType(const Wire& wire, const char* type) const;

    std::vector<Node> m_nodes;
    std::map<std::string, int> m_known;
    std::vector<int> m_ends;
    Json m_inputs = Json::array();
    Json m_outputs = Json::array();
    Node m_results{"NodeGroupOutput"};
};

} // namespace celsmith::blender
