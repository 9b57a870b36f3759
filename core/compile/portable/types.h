#pragma once

#include <QString>
#include <QStringList>

#include <optional>
#include <vector>

namespace celsmith {

/// A scalar, a vector or a sampler: all that portable code has.
struct Type {
    enum class Scalar { Bool, Int, Uint, Float, Sampler };

    Scalar scalar = Scalar::Float;
    int size = 1;

    /// By its name in GLSL.
    static std::optional<Type> named(const QString& name);
    QString name() const;
    Type component() const { return {scalar}; }
    bool isWhole() const { return scalar == Scalar::Int || scalar == Scalar::Uint; }
    bool isNumeric() const { return isWhole() || scalar == Scalar::Float; }
    bool operator==(const Type&) const = default;
};

inline constexpr Type boolType{Type::Scalar::Bool};
inline constexpr Type intType{Type::Scalar::Int};
inline constexpr Type uintType{Type::Scalar::Uint};
inline constexpr Type ivec2Type{Type::Scalar::Int, 2};
inline constexpr Type floatType{};
inline constexpr Type vec2Type{.size = 2};
inline constexpr Type vec3Type{.size = 3};
inline constexpr Type vec4Type{.size = 4};
inline constexpr Type samplerType{Type::Scalar::Sampler};

// Each of these gives the type of the result, or nothing if the subset does not allow those operands.

std::optional<Type> typeOfOperator(const QString& symbol, const std::vector<Type>& operands);
std::optional<Type> typeOfSwizzle(Type vector, const QString& letters);
std::optional<Type> typeOfConstructor(Type made, const std::vector<Type>& operands);
std::optional<Type> typeOfBuiltIn(const QString& name, const std::vector<Type>& operands);

QStringList builtInNames();
/// From 0 to 3 for a letter of a swizzle.
int componentOf(QChar letter);

} // namespace celsmith
