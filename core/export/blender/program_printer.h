#pragma once

#include "core/compile/compiled_scene.h"
#include "core/export/blender/host_variables.h"
#include "core/export/blender/node_printer.h"

namespace celsmith::blender {

/// What a program takes from outside itself.
struct Outside {
    const CompiledScene& compiled;
    const Bindings& bindings;
    HostVariables& variables;
    std::vector<HostVariables*> lights;
    /// Samplers, and whatever else takes the place of a variable.
    std::function<std::optional<Operand>(const QString& name)> given;
};

/// Prints the results of a program into a graph, with its light loop unrolled.
/// The values of each node of the look lie in one group, which all materials share.
class ProgramPrinter {
public:
    ProgramPrinter(Library& library, Graph& graph, const Program& program, Outside outside)
        : m_library(library), m_graph(graph), m_program(program), m_outside(std::move(outside)) {}

    bool has(const QString& result) const { return m_program.results.contains(result); }
    Operand result(const QString& name) { return print(m_program.results[name], 0); }

private:
    Operand print(const Term& term, size_t light);
    Operand valueOf(const Expression& name, size_t light);
    Operand lookUp(const QString& name, size_t light);
    Operand uniform(const Uniform& uniform);

    Library& m_library;
    Graph& m_graph;
    const Program& m_program;
    Outside m_outside;
    /// By name and light. A sum is kept as it stands before that light.
    std::map<std::pair<QString, size_t>, Operand> m_known;
};

} // namespace celsmith::blender
