#include "core/compile/plan.h"

#include "core/compile/portable/printer.h"

#include <ranges>

namespace celsmith {

Type Uniform::type() const {
    switch (port.type) {
    case PortType::Number:
        return floatType;
    case PortType::Switch:
        return boolType;
    case PortType::Choice:
        return intType;
    default:
        return vec3Type;
    }
}

QString readFromSlot(Type type, const QString& slot) {
    return type == boolType  ? '(' + slot + ".x > 0.5)"
           : type == intType ? "int(" + slot + ".x)"
                             : slot + '.' + QString("xyzw").left(type.size);
}

Reads Program::reads() const {
    Reads found;
    std::ranges::for_each(results, [&](const Term& result) { found.add(result); });
    for (const Sum& sum : sums) {
        found.add(sum.start);
        found.add(sum.next);
    }
    for (const Statement& statement : statements | std::views::reverse) {
        if (found.names.contains(statement.name)) {
            found.add(statement.value);
        }
    }
    return found;
}

QString Program::key() const {
    const Printer& printer = Printer::glsl();
    QString text;
    for (const auto& [name, value] : statements) {
        text += name + '=' + printer.print(value) + ';';
    }
    for (const auto& [name, start, next] : sums) {
        text += name + '=' + printer.print(start) + ',' + printer.print(next) + ';';
    }
    for (const auto& [name, value] : results.asKeyValueRange()) {
        text += name + ':' + printer.print(value) + ';';
    }
    return text;
}

bool Bindings::contains(const QString& name) const {
    return std::ranges::contains(uniforms, name, &Uniform::name) ||
           std::ranges::contains(samplers, name, &Sampler::name);
}

Bindings Bindings::among(const QSet<QString>& names) const {
    Bindings used;
    const auto isNamed = [&](const auto& binding) { return names.contains(binding.name); };
    std::ranges::copy_if(uniforms, std::back_inserter(used.uniforms), isNamed);
    std::ranges::copy_if(samplers, std::back_inserter(used.samplers), isNamed);
    return used;
}

} // namespace celsmith
