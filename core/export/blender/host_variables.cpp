#include "core/export/blender/host_variables.h"

#include "core/base/template.h"
#include "core/compile/portable/functions.h"
#include "core/compile/portable/parser.h"
#include "core/compile/portable/printer.h"
#include "core/export/blender/node_printer.h"

namespace celsmith::blender {

Graph::Node sourceNode(const QString& name, size_t of) {
    return {"source", {{"name", name}, {"of", of}}};
}

HostVariables::HostVariables(Library& library, const QString& title, ShaderStage stage, size_t of,
                             QMap<QString, Operand> given, HostVariables* outer)
    : m_library(library), m_group(library.open(title, "What the look reads of the scene, in metres with Y up.")),
      m_supplies(*Host::named("blender").supplies.find(stage)), m_of(of), m_values(std::move(given)), m_outer(outer) {}

Operand HostVariables::read(Graph& reader, const QString& name) {
    const Operand value = valueOf(name);
    return value.isConstant() ? value : m_group.read(reader, name, value, socketOf(value.type, labelOf(name)));
}

Operand HostVariables::valueOf(const QString& name) {
    if (!m_values.contains(name)) {
        const Host::Supply* supply = findSupply(m_supplies, name);
        if (!supply && !m_outer) {
            throw Unprintable{"Blender does not give " + name};
        }
        const Operand value = !supply ? m_outer->read(m_group.graph, name)
                              : supply->expression.startsWith('@')
                                  ? printSource(*supply, Type::named(supply->type).value_or(floatType))
                                  : printCode(*supply);
        m_group.graph.label(value.head, labelOf(name));
        m_values[name] = value;
    }
    return m_values[name];
}

Operand HostVariables::printSource(const Host::Supply& supply, Type type) {
    QStringList words = supply.expression.mid(1).split(' ');
    const QStringList path = words.takeFirst().split('.');
    const bool isVector = type.size > 1;
    Graph& graph = m_group.graph;
    if (path[0] == "attribute") {
        m_library.attributes << path[1];
        return m_library.tree() == Tree::Shader
                   ? Operand{type,
                             {graph.add({"ShaderNodeAttribute", {{"attribute_name", path[1]}}}),
                              isVector ? "Vector" : "Factor", isVector}}
                   : Operand{type,
                             {graph.add({.type = "GeometryNodeInputNamedAttribute",
                                         .settings = {{"data_type", isVector ? "FLOAT_VECTOR" : "FLOAT"}},
                                         .choices = {{"Name", path[1]}}}),
                              0, isVector}};
    }
    Graph::Node node = sourceNode(path[0], m_of);
    for (const QString& input : words) {
        node.inputs.emplace_back(node.inputs.size(), valueOf(input).head);
    }
    const Wire output(graph.add(node), path[1], isVector);
    return type == vec4Type ? fromImage(graph, output) : Operand{type, output};
}

Operand HostVariables::printCode(const Host::Supply& supply) {
    QSet<QString> functions;
    QStringList parameters;
    std::vector<Operand> arguments;
    const auto slot = [&](const QString& name) {
        if (shadingFunctions().contains(name)) {
            functions << name;
        } else if (const Operand value = valueOf(name); !parameters.contains(value.type.name() + ' ' + name)) {
            parameters << value.type.name() + ' ' + name;
            arguments.push_back(value);
        }
        return std::optional(name);
    };
    const QString place = Host::pathOf("blender") + ": " + supply.name;
    const QString code = orAbort(Template{place, supply.expression}.fill(slot, [](const QString&) { return false; }));
    const QString source = Printer::glsl().printWithCallees(functions) +
                           QString("\n%1 supplied(%2) { return %3; }").arg(supply.type, parameters.join(", "), code);
    return NodePrinter(m_library, m_group.graph)
        .printBody(orAbort(parseFunctions({{place, source}}))["supplied"], arguments);
}

} // namespace celsmith::blender
