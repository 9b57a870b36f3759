#include "core/compile/portable/evaluate.h"

#include "core/compile/portable/functions.h"

#include <QHash>

#include <cmath>

namespace celsmith {
namespace {

using Operands = std::vector<Numbers>;

/// Rounds as that type would.
double narrowed(double number, Type type) {
    constexpr double widestWhole = 0x1p62;
    const auto whole = std::abs(number) < widestWhole ? std::int64_t(number) : 0;
    switch (type.scalar) {
    case Type::Scalar::Bool:
        return number != 0;
    case Type::Scalar::Int:
        return std::int32_t(whole);
    case Type::Scalar::Uint:
        return std::uint32_t(whole);
    default:
        return float(number);
    }
}

/// The lower 32 bits, for an operator on integers.
std::int64_t wholeOperation(const QString& symbol, std::int64_t a, std::int64_t b) {
    constexpr std::int64_t longestShift = 31;
    return symbol == "*"    ? std::uint32_t(std::uint64_t(a) * std::uint64_t(b))
           : symbol == "/"  ? (b == 0 ? 0 : a / b)
           : symbol == "%"  ? (b == 0 ? 0 : a % b)
           : symbol == "&"  ? a & b
           : symbol == "|"  ? a | b
           : symbol == "^"  ? a ^ b
           : symbol == ">>" ? a >> (b & longestShift)
                            : std::uint32_t(a << (b & longestShift));
}

Numbers applyOperator(const QString& symbol, Type type, Numbers left, Numbers right) {
    static const QHash<QString, std::function<double(double, double)>> operations{
        {"+", std::plus()},      {"-", std::minus()},         {"*", std::multiplies()},   {"/", std::divides()},
        {"<", std::less()},      {"<=", std::less_equal()},   {">", std::greater()},      {">=", std::greater_equal()},
        {"==", std::equal_to()}, {"!=", std::not_equal_to()}, {"&&", std::logical_and()}, {"||", std::logical_or()}};
    const bool isOnBits = type.isWhole() && symbol != "+" && symbol != "-";
    Numbers result;
    for (int i = 0; i < 4; ++i) {
        result[i] = narrowed(isOnBits ? double(wholeOperation(symbol, std::int64_t(left[i]), std::int64_t(right[i])))
                                      : operations[symbol](left[i], right[i]),
                             type);
    }
    return result;
}

/// `size` is that of the first operand.
Numbers applyBuiltIn(const QString& name, const Operands& given, int size) {
    using Rule = Numbers (*)(const Operands&);
    static const QHash<QString, Rule> byComponent{
        {"abs", [](const Operands& x) { return glm::abs(x[0]); }},
        {"acos", [](const Operands& x) { return glm::acos(x[0]); }},
        {"asin", [](const Operands& x) { return glm::asin(x[0]); }},
        {"ceil", [](const Operands& x) { return glm::ceil(x[0]); }},
        {"clamp", [](const Operands& x) { return glm::clamp(x[0], x[1], x[2]); }},
        {"cos", [](const Operands& x) { return glm::cos(x[0]); }},
        {"cross", [](const Operands& x) { return Numbers(glm::cross(glm::dvec3(x[0]), glm::dvec3(x[1])), 0); }},
        {"degrees", [](const Operands& x) { return glm::degrees(x[0]); }},
        {"exp", [](const Operands& x) { return glm::exp(x[0]); }},
        {"exp2", [](const Operands& x) { return glm::exp2(x[0]); }},
        {"floor", [](const Operands& x) { return glm::floor(x[0]); }},
        {"fract", [](const Operands& x) { return glm::fract(x[0]); }},
        {"log2", [](const Operands& x) { return glm::log2(x[0]); }},
        {"max", [](const Operands& x) { return glm::max(x[0], x[1]); }},
        {"min", [](const Operands& x) { return glm::min(x[0], x[1]); }},
        {"mix", [](const Operands& x) { return glm::mix(x[0], x[1], x[2]); }},
        {"pow", [](const Operands& x) { return glm::pow(x[0], x[1]); }},
        {"radians", [](const Operands& x) { return glm::radians(x[0]); }},
        {"round", [](const Operands& x) { return glm::round(x[0]); }},
        {"sign", [](const Operands& x) { return glm::sign(x[0]); }},
        {"sin", [](const Operands& x) { return glm::sin(x[0]); }},
        {"sqrt", [](const Operands& x) { return glm::sqrt(x[0]); }},
        {"step", [](const Operands& x) { return glm::step(x[0], x[1]); }}};
    if (const Rule rule = byComponent.value(name)) {
        return rule(given);
    }
    const auto dot = [size](Numbers a, Numbers b) {
        double sum = 0;
        for (int i = 0; i < size; ++i) {
            sum += a[i] * b[i];
        }
        return sum;
    };
    if (name == "dot") {
        return Numbers(dot(given[0], given[1]));
    }
    const Numbers vector = name == "distance" ? given[0] - given[1] : given[0];
    const double length = std::sqrt(dot(vector, vector));
    return name == "normalize" ? vector / length : Numbers(length);
}

/// One call of a function, or the term at the top.
class CallFrame {
public:
    explicit CallFrame(const Environment& environment) : m_environment(environment) {}

    Numbers valueOf(const Term& term) {
        using enum Expression::Kind;
        if (term->kind == Operator && term->text == "?") {
            return valueOf(term->operands[valueOf(term->operands[0]).x != 0 ? 1 : 2]);
        }
        Operands given;
        for (const Term& operand : term->operands) {
            given.push_back(valueOf(operand));
        }
        Numbers result = apply(*term, given);
        for (int i = 0; i < 4; ++i) {
            result[i] = i < term->type.size ? narrowed(result[i], term->type) : result[0];
        }
        return result;
    }

    Numbers call(const Function& function, const Operands& given) const {
        CallFrame frame(m_environment);
        for (size_t i = 0; i < given.size(); ++i) {
            frame.m_locals[function.parameters[i].name] = given[i];
        }
        return frame.run(function.body).value_or(Numbers(0));
    }

private:
    Numbers apply(const Expression& term, const Operands& given) {
        switch (term.kind) {
        case Expression::Kind::Literal:
            return Numbers(term.type == boolType ? term.text == "true" : QString(term.text).remove('u').toDouble());
        case Expression::Kind::Name:
            return m_locals.contains(term.text) ? m_locals[term.text] : m_environment.valueOf(term.text);
        case Expression::Kind::Call:
            return call(shadingFunction(term.text), given);
        case Expression::Kind::BuiltIn:
            return term.operands[0]->type == samplerType ? m_environment.readTexture(term.text, given)
                                                         : applyBuiltIn(term.text, given, term.operands[0]->type.size);
        case Expression::Kind::Operator:
            return given.size() == 2  ? applyOperator(term.text, term.type, given[0], given[1])
                   : term.text == "!" ? 1.0 - given[0]
                                      : -given[0];
        default:
            return gathered(term, given);
        }
    }

    /// For a swizzle, a constructor or brackets.
    static Numbers gathered(const Expression& term, const Operands& given) {
        Numbers result = given[0];
        int filled = 0;
        if (term.kind == Expression::Kind::Swizzle) {
            for (const QChar letter : term.text) {
                result[filled++] = given[0][componentOf(letter)];
            }
            return result;
        }
        for (size_t operand = 0; operand < given.size(); ++operand) {
            for (int i = 0; i < term.operands[operand]->type.size; ++i) {
                result[filled++] = given[operand][i];
            }
        }
        return result;
    }

    /// Gives what is returned, if anything is.
    std::optional<Numbers> run(const std::vector<Statement>& statements) {
        for (const Statement& statement : statements) {
            std::optional<Numbers> returned;
            if (statement.kind == Statement::Kind::Return) {
                returned = valueOf(statement.value);
            } else if (statement.kind == Statement::Kind::If) {
                returned = run(valueOf(statement.value).x != 0 ? statement.body : statement.otherwise);
            } else if (statement.kind == Statement::Kind::For) {
                for (assign(statement.startAndStep[0]); !returned && valueOf(statement.value).x != 0;
                     assign(statement.startAndStep[1])) {
                    returned = run(statement.body);
                }
            } else {
                assign(statement);
            }
            if (returned) {
                return returned;
            }
        }
        return std::nullopt;
    }

    void assign(const Statement& statement) {
        const Expression& target = *statement.target;
        Numbers value = valueOf(statement.value);
        if (statement.symbol.size() == 2) {
            value = applyOperator(statement.symbol.left(1), target.type, valueOf(statement.target), value);
        }
        if (target.kind == Expression::Kind::Name) {
            m_locals[target.text] = value;
            return;
        }
        for (int i = 0; i < target.type.size; ++i) {
            m_locals[target.operands[0]->text][componentOf(target.text[i])] = value[i];
        }
    }

    const Environment& m_environment;
    QHash<QString, Numbers> m_locals;
};

} // namespace

Numbers evaluate(const Term& term, const Environment& environment) {
    return CallFrame(environment).valueOf(term);
}

Numbers evaluate(const Function& function, const std::vector<Numbers>& arguments) {
    const Environment nothing;
    return CallFrame(nothing).call(function, arguments);
}

} // namespace celsmith
