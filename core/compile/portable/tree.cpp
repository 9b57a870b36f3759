#include "core/compile/portable/tree.h"

#include <algorithm>
#include <ranges>

namespace celsmith {
namespace {

using Kind = Expression::Kind;

Term checkedTerm(Kind kind, std::optional<Type> type, const QString& text, const std::vector<Term>& operands) {
    if (!type) {
        qFatal("%s cannot take these operands", qPrintable(text));
    }
    Phase phase = Phase::Surface;
    for (const Term& operand : operands) {
        phase = std::max(phase, operand->phase);
    }
    return std::make_shared<const Expression>(kind, *type, text, operands, phase);
}

} // namespace

void Reads::add(const Term& term) {
    if (term->kind == Kind::Name) {
        names << term->text;
    } else if (term->kind == Kind::Call) {
        functions << term->text;
    }
    std::ranges::for_each(term->operands, [&](const Term& operand) { add(operand); });
}

Reads& Reads::operator+=(const Reads& other) {
    names += other.names;
    functions += other.functions;
    return *this;
}

std::vector<Type> typesOf(const std::vector<Term>& terms) {
    return terms | std::views::transform(&Expression::type) | std::ranges::to<std::vector>();
}

void forEachStatement(const std::vector<Statement>& statements, const std::function<void(const Statement&)>& visit) {
    for (const Statement& statement : statements) {
        visit(statement);
        for (const auto* inner : {&statement.startAndStep, &statement.body, &statement.otherwise}) {
            forEachStatement(*inner, visit);
        }
    }
}

void forEachTerm(const std::vector<Statement>& statements, const std::function<void(const Term&)>& visit) {
    forEachStatement(statements, [&](const Statement& statement) {
        if (statement.value) {
            visit(statement.value);
        }
    });
}

Term literal(double number, Type type) {
    const QString digits = QString::number(number);
    const bool needsPoint = type.scalar == Type::Scalar::Float && !digits.contains('.') && !digits.contains('e');
    const Term scalar = checkedTerm(Kind::Literal, type.component(), needsPoint ? digits + ".0" : digits, {});
    return type.size == 1 ? scalar : construct(type, {scalar});
}

Term variable(const QString& name, Type type, Phase phase) {
    return std::make_shared<const Expression>(Expression{Kind::Name, type, name, {}, phase});
}

Term construct(Type type, const std::vector<Term>& operands) {
    return checkedTerm(Kind::Constructor, typeOfConstructor(type, typesOf(operands)), type.name(), operands);
}

Term swizzle(const Term& vector, const QString& letters) {
    return checkedTerm(Kind::Swizzle, typeOfSwizzle(vector->type, letters), letters, {vector});
}

Term operate(const QString& symbol, std::vector<Term> operands) {
    for (Term& operand : operands) {
        if (operand->kind == Kind::Operator && (operand->text != symbol || &operand != &operands.front())) {
            operand = checkedTerm(Kind::Brackets, operand->type, {}, {operand});
        }
    }
    return checkedTerm(Kind::Operator, typeOfOperator(symbol, typesOf(operands)), symbol, operands);
}

Term callBuiltIn(const QString& name, const std::vector<Term>& operands) {
    return checkedTerm(Kind::BuiltIn, typeOfBuiltIn(name, typesOf(operands)), name, operands);
}

Term callFunction(const Function& function, const std::vector<Term>& operands) {
    const bool fits = std::ranges::equal(function.parameters, typesOf(operands), {}, &Function::Parameter::type);
    return checkedTerm(Kind::Call, fits ? std::optional(function.result) : std::nullopt, function.name, operands);
}

} // namespace celsmith
