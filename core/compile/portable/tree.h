#pragma once

#include "core/compile/portable/types.h"

#include <QSet>

#include <functional>
#include <memory>

namespace celsmith {

/// When a value can be known. A wire cannot lead from a later phase to an earlier one.
enum class Phase {
    Surface, ///< Once a vertex or a pixel, before any light.
    Light,   ///< Once a light.
    Resolve, ///< Once a pixel, from the sums over the lights.
};

struct Expression;
/// Never changed once made, so programs share their parts.
using Term = std::shared_ptr<const Expression>;

struct Expression {
    enum class Kind { Literal, Name, Call, BuiltIn, Constructor, Swizzle, Operator, Brackets };

    Kind kind = Kind::Literal;
    Type type;
    QString text; ///< The number, the name, the letters or the symbol. `?` stands for `?:`.
    std::vector<Term> operands;
    Phase phase = Phase::Surface;
    /// For each operand, its indent if the author began a line with it, or else 0. May be empty.
    std::vector<int> indents;
};

struct Statement {
    enum class Kind { Declaration, Assignment, If, For, Return };

    Kind kind = Kind::Return;
    QStringList linesAbove; ///< Comments and blank lines.
    Term target;
    QString symbol; ///< Of an assignment: `=`, `+=` and the like, or `++`.
    Term value;     ///< For `if` and `for`, the condition.
    std::vector<Statement> body;
    std::vector<Statement> otherwise;
    std::vector<Statement> startAndStep; ///< Of a `for`.
    int line = 0;
};

/// A pure function from shaders/nodes or shaders/lib.
struct Function {
    struct Parameter {
        Type type;
        QString name;
        int indent = 0; ///< As in an expression.
    };

    QString name;
    QString place; ///< `FILE:LINE`.
    QStringList comments;
    Type result;
    std::vector<Parameter> parameters;
    std::vector<Statement> body;
    QStringList calls;
    /// For one of someone's own, its parameters and variables. They are printed with a mark, since any of them may be a
    /// word of some engine's language.
    QStringList markedNames;
};

/// What some code takes from outside itself.
struct Reads {
    QSet<QString> names;
    QSet<QString> functions;

    void add(const Term& term);
    Reads& operator+=(const Reads& other);
};

std::vector<Type> typesOf(const std::vector<Term>& terms);
/// Those within others too.
void forEachStatement(const std::vector<Statement>& statements, const std::function<void(const Statement&)>& visit);
/// Calls `visit` with the whole of each expression in those statements.
void forEachTerm(const std::vector<Statement>& statements, const std::function<void(const Term&)>& visit);

// For the compiler's own terms. Operands that do not fit are a bug.

Term literal(double number, Type type = floatType);
Term variable(const QString& name, Type type, Phase phase = Phase::Surface);
Term construct(Type type, const std::vector<Term>& operands);
Term swizzle(const Term& vector, const QString& letters);
Term operate(const QString& symbol, std::vector<Term> operands);
Term callBuiltIn(const QString& name, const std::vector<Term>& operands);
Term callFunction(const Function& function, const std::vector<Term>& operands);

} // namespace celsmith
