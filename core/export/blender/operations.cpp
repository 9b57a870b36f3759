#include "core/export/blender/operations.h"

#include <QMap>

#include <bit>
#include <numbers>

namespace celsmith::blender {
namespace {

using Wires = std::vector<Wire>;

Wire negation(Graph& graph, const Wire& truth) {
    return graph.math("SUBTRACT", {1, truth});
}

Wire differs(Graph& graph, const Wire& a, const Wire& b) {
    return graph.math("GREATER_THAN", {graph.math("ABSOLUTE", {graph.math("SUBTRACT", {a, b})}), 0});
}

/// A device may divide by multiplying with a rounded reciprocal; the half keeps 6 / 3 from falling short of 2.
Wire wholeQuotient(Graph& graph, const Wire& a, const Wire& b) {
    const Wire halfMore = graph.math("MULTIPLY_ADD", {graph.math("SIGN", {a}), 0.5, a});
    return graph.math("TRUNC", {graph.math("DIVIDE", {halfMore, b})});
}

Wire shiftedDown(Graph& graph, const Wire& number, double divisor) {
    return graph.math("FLOOR", {graph.math("MULTIPLY", {number, 1 / divisor})});
}

Wire printOnBits(Graph& graph, const QString& symbol, const Wire& left, const Wire& right) {
    const double number = right.constant.x;
    if (right.is(number) && number >= 0) {
        if (symbol == ">>") {
            return shiftedDown(graph, left, std::exp2(number));
        }
        if (symbol == "<<") {
            return graph.math("MULTIPLY", {left, std::exp2(number)});
        }
        if (symbol == "&" && std::has_single_bit(std::uint64_t(number) + 1)) {
            return graph.math("MULTIPLY_ADD", {shiftedDown(graph, left, number + 1), -number - 1, left});
        }
    }
    throw Unprintable{"Blender's nodes have no " + symbol + " on bits"};
}

Wire printOperator(Graph& graph, const QString& symbol, Type type, const Wires& given) {
    static const QMap<QString, QString> direct{{"+", "ADD"},       {"-", "SUBTRACT"},  {"*", "MULTIPLY"},
                                               {"/", "DIVIDE"},    {"<", "LESS_THAN"}, {">", "GREATER_THAN"},
                                               {"&&", "MULTIPLY"}, {"||", "MAXIMUM"}};
    const Wire& left = given.front();
    const Wire& right = given.back();
    if (given.size() == 1) {
        return symbol == "!" ? negation(graph, left) : graph.math("MULTIPLY", {left, -1});
    }
    if (symbol == "/" && type.isWhole()) {
        return wholeQuotient(graph, left, right);
    }
    if (symbol == "%") {
        return graph.math("SUBTRACT", {left, graph.math("MULTIPLY", {wholeQuotient(graph, left, right), right})});
    }
    if (symbol == "<=" || symbol == ">=") {
        return negation(graph, graph.math(symbol == "<=" ? "GREATER_THAN" : "LESS_THAN", given));
    }
    // The Compare operation has a tolerance.
    if (symbol == "==" || symbol == "!=") {
        return symbol == "!=" ? differs(graph, left, right) : negation(graph, differs(graph, left, right));
    }
    return direct.contains(symbol) ? graph.math(direct[symbol], given) : printOnBits(graph, symbol, left, right);
}

Wire printByComponent(Graph& graph, const QString& name, const Wires& given) {
    static const QMap<QString, QString> direct{
        {"abs", "ABSOLUTE"}, {"acos", "ARCCOSINE"}, {"asin", "ARCSINE"}, {"ceil", "CEIL"},
        {"cos", "COSINE"},   {"exp", "EXPONENT"},   {"floor", "FLOOR"},  {"fract", "FRACT"},
        {"max", "MAXIMUM"},  {"min", "MINIMUM"},    {"pow", "POWER"},    {"round", "ROUND"},
        {"sign", "SIGN"},    {"sin", "SINE"},       {"sqrt", "SQRT"},    {"tan", "TANGENT"}};
    constexpr double degree = std::numbers::pi / 180;
    if (direct.contains(name)) {
        return graph.math(direct[name], given);
    }
    if (name == "clamp") {
        return graph.math("MINIMUM", {graph.math("MAXIMUM", {given[0], given[1]}), given[2]});
    }
    if (name == "mix") {
        return graph.mix(given[0], given[1], given[2]);
    }
    if (name == "step") {
        return negation(graph, graph.math("LESS_THAN", {given[1], given[0]}));
    }
    if (name == "exp2") {
        return graph.math("POWER", {2, given[0]});
    }
    if (name == "log2") {
        return graph.math("LOGARITHM", {given[0], 2});
    }
    if (name == "degrees" || name == "radians") {
        return graph.math("MULTIPLY", {given[0], name == "radians" ? degree : 1 / degree});
    }
    throw Unprintable{"Blender's nodes have no " + name};
}

Operand byComponent(Type type, const std::vector<Operand>& operands, const std::function<Wire(const Wires&)>& print) {
    Wires heads;
    Wires fourths;
    for (const Operand& operand : operands) {
        heads.push_back(operand.head);
        fourths.push_back(operand.type.size == 1 ? operand.head : operand.fourth);
    }
    const Wire head = print(heads);
    return {type, head, type.size == 4 ? print(fourths) : Wire()};
}

Wire printDot(Graph& graph, const Operand& a, const Operand& b) {
    if (a.type.size == 1) {
        return graph.math("MULTIPLY", {a.head, b.head});
    }
    const auto flat = [&](const Operand& vector) {
        return vector.type.size > 2 ? vector.head
                                    : graph.combine(vector.component(graph, 0), vector.component(graph, 1), 0);
    };
    return graph.math("ADD", {graph.vectorMath("DOT_PRODUCT", {flat(a), flat(b)}, false),
                              graph.math("MULTIPLY", {a.fourth, b.fourth})});
}

Wire printLength(Graph& graph, const Operand& vector) {
    return vector.type.size == 3 ? graph.vectorMath("LENGTH", {vector.head}, false)
                                 : graph.math("SQRT", {printDot(graph, vector, vector)});
}

Operand printBuiltIn(Graph& graph, const QString& name, Type type, const std::vector<Operand>& given) {
    const auto with = [&](const char* operation, const Operand& other) {
        return byComponent(given[0].type, {given[0], other},
                           [&](const Wires& wires) { return graph.math(operation, wires); });
    };
    if (name == "cross") {
        return {type, graph.vectorMath("CROSS_PRODUCT", {given[0].head, given[1].head}, true)};
    }
    if (name == "dot") {
        return {type, printDot(graph, given[0], given[1])};
    }
    if (name == "length" || name == "distance") {
        return {type, printLength(graph, name == "length" ? given[0] : with("SUBTRACT", given[1]))};
    }
    if (name == "normalize") {
        return type.size == 3 ? Operand{type, graph.vectorMath("NORMALIZE", {given[0].head}, true)}
                              : with("DIVIDE", {floatType, printLength(graph, given[0])});
    }
    return byComponent(type, given, [&](const Wires& wires) { return printByComponent(graph, name, wires); });
}

Operand printConstructor(Graph& graph, Type type, const std::vector<Operand>& given) {
    Wires components;
    for (const Operand& operand : given) {
        const bool isTruncated = type.isWhole() && operand.type.scalar == Type::Scalar::Float;
        if (given.size() == 1 && operand.type.size == type.size && !isTruncated && type != boolType) {
            return {type, operand.head, operand.fourth};
        }
        for (int i = 0; i < operand.type.size; ++i) {
            const Wire own = operand.component(graph, i);
            components.push_back(isTruncated        ? graph.math("TRUNC", {own})
                                 : type == boolType ? differs(graph, own, 0)
                                                    : own);
        }
    }
    components.resize(size_t(type.size), Wire(components.front()));
    return gathered(graph, type, components);
}

} // namespace

Operand choose(Graph& graph, const Wire& condition, const Operand& yes, const Operand& no) {
    if (condition.isConstant() || (yes.head == no.head && yes.fourth == no.fourth)) {
        return condition.is(0) ? no : yes;
    }
    const Wire head = graph.choose(condition, yes.head, no.head);
    return {yes.type, head, graph.choose(condition, yes.fourth, no.fourth)};
}

Operand printOperation(Graph& graph, const Expression& term, const std::vector<Operand>& operands) {
    if (term.type == uintType) {
        throw Unprintable{"Blender's nodes have no whole numbers of 32 bits"};
    }
    switch (term.kind) {
    case Expression::Kind::BuiltIn:
        return printBuiltIn(graph, term.text, term.type, operands);
    case Expression::Kind::Constructor:
        return printConstructor(graph, term.type, operands);
    case Expression::Kind::Swizzle: {
        Wires components;
        for (const QChar letter : term.text) {
            components.push_back(operands[0].component(graph, componentOf(letter)));
        }
        return gathered(graph, term.type, components);
    }
    case Expression::Kind::Operator:
        return term.text == "?" ? choose(graph, operands[0].head, operands[1], operands[2])
                                : byComponent(term.type, operands, [&](const Wires& wires) {
                                      return printOperator(graph, term.text, term.type, wires);
                                  });
    default:
        return operands[0];
    }
}

} // namespace celsmith::blender
