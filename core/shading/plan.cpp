#include "core/shading/plan.h"

namespace celsmith {

QString Uniform::shaderType() const {
    switch (port.type) {
    case PortType::Number:
        return "float";
    case PortType::Switch:
        return "bool";
    case PortType::Choice:
        return "int";
    default:
        return "vec3";
    }
}

QString Program::print(Phase phase, int indent) const {
    QString lines;
    for (const Statement& statement : statements) {
        if (statement.phase == phase) {
            lines +=
                QString(indent, ' ') + statement.type + ' ' + statement.name + " = " + statement.expression + ";\n";
        }
    }
    return lines;
}

QString Program::text() const {
    QString all = print(Phase::Surface) + print(Phase::Light) + print(Phase::Resolve);
    for (const auto& [name, expression] : results.asKeyValueRange()) {
        all += expression + " // " + name + '\n';
    }
    return all;
}

} // namespace celsmith
