#include "core/export/blender/program_printer.h"

namespace celsmith::blender {

Operand ProgramPrinter::print(const Term& term, size_t light) {
    return NodePrinter(m_library, m_graph).print(term, [&](const Expression& name) { return valueOf(name, light); });
}

Operand ProgramPrinter::valueOf(const Expression& name, size_t light) {
    const std::pair key(name.text, name.phase == Phase::Light ? light : m_outside.lights.size());
    if (!m_known.contains(key)) {
        m_known.emplace(key, lookUp(key.first, key.second));
    }
    return m_known.at(key);
}

Operand ProgramPrinter::lookUp(const QString& name, size_t light) {
    if (const auto given = m_outside.given(name)) {
        return *given;
    }
    if (const auto statement = std::ranges::find(m_program.statements, name, &Program::Statement::name);
        statement != m_program.statements.end()) {
        return print(statement->value, light);
    }
    if (const auto sum = std::ranges::find(m_program.sums, name, &Program::Sum::name); sum != m_program.sums.end()) {
        return light == 0 ? print(sum->start, m_outside.lights.size()) : print(sum->next, light - 1);
    }
    if (light < m_outside.lights.size()) {
        return m_outside.lights[light]->read(m_graph, name);
    }
    const std::vector<Uniform>& uniforms = m_outside.bindings.uniforms;
    const auto found = std::ranges::find(uniforms, name, &Uniform::name);
    return found == uniforms.end() || m_outside.variables.has(name) ? m_outside.variables.read(m_graph, name)
                                                                    : uniform(*found);
}

Operand ProgramPrinter::uniform(const Uniform& uniform) {
    Operand value = Operand::constant(uniform.type(), uniform.source.in(m_outside.compiled));
    if (!uniform.source.read) {
        return value;
    }
    const Node* node = uniform.source.node ? &m_outside.compiled.look.nodes[*uniform.source.node] : nullptr;
    Library::OpenGroup& group = node ? m_library.open(node->id + " values", node->type->help)
                                     : m_library.open(labelOf(uniform.group) + " values", {});
    Operand read = group.read(m_graph, uniform.source.key, value, socketOf(uniform.port, uniform.type()));
    std::vector guesses{value.numbers()};
    // A screen node's loops would be too long at the end of every slider.
    if (uniform.port.type == PortType::Number && m_library.tree() != Tree::Compositor) {
        guesses.emplace_back(uniform.port.sliderRange.y);
    }
    read.guesses = [guesses] { return guesses; };
    return read;
}

} // namespace celsmith::blender
