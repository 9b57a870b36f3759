#include "core/compile/portable/types.h"

#include <QMap>

#include <algorithm>
#include <ranges>

namespace celsmith {
namespace {

const QMap<QString, Type>& typesByName() {
    static const QMap<QString, Type> types{{"bool", boolType},
                                           {"int", intType},
                                           {"ivec2", ivec2Type},
                                           {"ivec3", {Type::Scalar::Int, 3}},
                                           {"ivec4", {Type::Scalar::Int, 4}},
                                           {"uint", uintType},
                                           {"float", floatType},
                                           {"vec2", vec2Type},
                                           {"vec3", vec3Type},
                                           {"vec4", vec4Type},
                                           {"sampler2D", samplerType}};
    return types;
}

/// `T` stands for one scalar or vector type throughout, and `t` throughout for either that type or its component.
struct Signature {
    QString result;
    QStringList parameters;
    bool takesIntegers = false;
};

const QMap<QString, Signature>& builtInSignatures() {
    static const auto signatures = [] {
        QMap<QString, Signature> all{{"abs", {"T", {"T"}, true}},
                                     {"clamp", {"T", {"T", "t", "t"}, true}},
                                     {"cross", {"vec3", {"vec3", "vec3"}}},
                                     {"distance", {"float", {"T", "T"}}},
                                     {"dot", {"float", {"T", "T"}}},
                                     {"length", {"float", {"T"}}},
                                     {"max", {"T", {"T", "t"}, true}},
                                     {"min", {"T", {"T", "t"}, true}},
                                     {"mix", {"T", {"T", "T", "t"}}},
                                     {"pow", {"T", {"T", "T"}}},
                                     {"step", {"T", {"t", "T"}}},
                                     {"texelFetch", {"vec4", {"sampler2D", "ivec2", "int"}}},
                                     {"texture", {"vec4", {"sampler2D", "vec2"}}},
                                     {"textureLod", {"vec4", {"sampler2D", "vec2", "float"}}},
                                     {"textureSize", {"ivec2", {"sampler2D", "int"}}}};
        for (const char* name : {"acos", "asin", "ceil", "cos", "degrees", "exp", "exp2", "floor", "fract", "log2",
                                 "normalize", "radians", "round", "sign", "sin", "sqrt"}) {
            all[name] = {"T", {"T"}};
        }
        return all;
    }();
    return signatures;
}

std::optional<Type> onlyIf(bool isAllowed, Type type) {
    return isAllowed ? std::optional(type) : std::nullopt;
}

} // namespace

std::optional<Type> Type::named(const QString& name) {
    return onlyIf(typesByName().contains(name), typesByName().value(name));
}

QString Type::name() const {
    return typesByName().key(*this);
}

std::optional<Type> typeOfOperator(const QString& symbol, const std::vector<Type>& operands) {
    const Type left = operands.front();
    const Type right = operands.back();
    if (symbol == "?") {
        return onlyIf(left == boolType && operands[1] == right && right != samplerType, right);
    }
    if (symbol == "!" || symbol == "&&" || symbol == "||") {
        return onlyIf(left == boolType && right == boolType, boolType);
    }
    // HLSL compares vectors by component, and GLSL as wholes.
    if (symbol == "==" || symbol == "!=") {
        return onlyIf(left == right && left.size == 1 && left != samplerType, boolType);
    }
    if (symbol == "<" || symbol == "<=" || symbol == ">" || symbol == ">=") {
        return onlyIf(left == right && left.size == 1 && left.isNumeric(), boolType);
    }
    const bool isArithmetic = symbol == "+" || symbol == "-" || symbol == "*" || symbol == "/";
    const bool sizesFit = left.size == right.size || left.size == 1 || right.size == 1;
    return onlyIf(left.scalar == right.scalar && sizesFit && (isArithmetic ? left.isNumeric() : left.isWhole()),
                  {left.scalar, std::max(left.size, right.size)});
}

int componentOf(QChar letter) {
    return int(std::max(QStringView(u"xyzw").indexOf(letter), QStringView(u"rgba").indexOf(letter)));
}

std::optional<Type> typeOfSwizzle(Type vector, const QString& letters) {
    const auto areAllOf = [&](const QString& set) {
        return std::ranges::all_of(letters, [&](QChar letter) { return set.left(vector.size).contains(letter); });
    };
    return onlyIf(vector.size > 1 && letters.size() <= 4 && (areAllOf("xyzw") || areAllOf("rgba")),
                  {vector.scalar, int(letters.size())});
}

std::optional<Type> typeOfConstructor(Type made, const std::vector<Type>& operands) {
    const int given = std::ranges::fold_left(operands | std::views::transform(&Type::size), 0, std::plus());
    return onlyIf(made != samplerType && !std::ranges::contains(operands, samplerType) &&
                      (given == made.size || given == 1),
                  made);
}

std::optional<Type> typeOfBuiltIn(const QString& name, const std::vector<Type>& operands) {
    const Signature signature = builtInSignatures().value(name);
    if (operands.empty() || signature.parameters.size() != std::ssize(operands)) {
        return std::nullopt;
    }
    const qsizetype deciding = signature.parameters.indexOf("T");
    const Type general = deciding < 0 ? floatType : operands[size_t(deciding)];
    bool fits = general.scalar == Type::Scalar::Float || (signature.takesIntegers && general.isWhole());
    const qsizetype firstFree = signature.parameters.indexOf("t");
    const Type narrow = firstFree >= 0 && operands[size_t(firstFree)] == general ? general : general.component();
    for (const auto& [wanted, given] : std::views::zip(signature.parameters, operands)) {
        fits &= given == Type::named(wanted).value_or(wanted == "t" ? narrow : general);
    }
    return onlyIf(fits, Type::named(signature.result).value_or(general));
}

QStringList builtInNames() {
    return builtInSignatures().keys();
}

} // namespace celsmith
