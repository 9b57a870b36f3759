#include "core/compile/plan.h"

#include "core/base/text.h"

#include <ranges>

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

QString Uniform::definedAs(const QString& slot) const {
    static const QMap<QString, QString> readers{
        {"float", "%1.x"}, {"vec3", "%1.xyz"}, {"int", "int(%1.x)"}, {"bool", "(%1.x > 0.5)"}};
    return QString("#define %1 %2\n").arg(name, readers[shaderType()].arg(slot));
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

Program Program::trimmed(const QStringList& wanted) const {
    Program kept;
    QSet<QString> needed;
    for (const QString& name : wanted) {
        if (results.contains(name)) {
            needed += identifiersIn(kept.results[name] = results[name]);
        }
    }
    for (const Statement& statement : statements | std::views::reverse) {
        if (needed.contains(statement.name)) {
            needed += identifiersIn(statement.expression);
            kept.statements.insert(kept.statements.begin(), statement);
        }
    }
    return kept;
}

Bindings Bindings::usedBy(const QSet<QString>& words) const {
    Bindings used = *this;
    std::erase_if(used.uniforms, [&](const Uniform& it) { return !words.contains(it.name); });
    std::erase_if(used.samplers, [&](const Sampler& it) { return !words.contains(it.name); });
    return used;
}

} // namespace celsmith
