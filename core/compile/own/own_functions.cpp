#include "core/compile/own/own_functions.h"

#include "core/compile/portable/functions.h"
#include "core/compile/portable/parser.h"
#include "core/compile/portable/tokens.h"

#include <QRegularExpression>

namespace celsmith {
namespace {

// The parser and the printers go down a level for each bracket, block or operator.
constexpr size_t mostTokens = 8000;
constexpr int longestStatement = 400;
constexpr int deepestBlocks = 16;
constexpr int mostBranches = 200;

// With every call written out, as a driver does; and with every loop as well.
constexpr double mostCode = 10'000;
constexpr double mostSteps = 100'000;

/// Keeps its line ends, and so the lines of what follows.
QString withoutComments(const QString& path, QString source) {
    source.replace("\r\n", "\n").replace('\r', '\n');
    QString code;
    for (qsizetype at = 0; at < source.size();) {
        const QStringView rest = QStringView(source).sliced(at);
        if (rest.startsWith(u"//")) {
            at += rest.contains('\n') ? rest.indexOf('\n') : rest.size();
        } else if (rest.startsWith(u"/*")) {
            const qsizetype end = rest.indexOf(u"*/", 2);
            if (end < 0) {
                throw SourceError{
                    QString("%1:%2: this comment is not closed").arg(path, QString::number(code.count('\n') + 1))};
            }
            code += ' ' + QString(rest.first(end).count('\n'), '\n');
            at += end + 2;
        } else {
            code += source[at].isSpace() && source[at] != '\n' ? ' ' : source[at];
            ++at;
        }
    }
    return code;
}

void checkNumber(const Tokens& tokens, const Token& token) {
    static const QRegularExpression whole(R"(^(0|[1-9]\d*)u?$)");
    bool fits = false;
    if (token.text.contains('.') || token.text.contains('e')) {
        std::ignore = token.text.toFloat(&fits);
    } else if (token.text.contains(whole)) {
        token.text.endsWith('u') ? void(token.text.chopped(1).toUInt(&fits)) : void(token.text.toInt(&fits));
    }
    if (!fits) {
        tokens.fail(token, QString("%1 is no number that a shader can hold").arg(token.text.left(40)));
    }
}

void checkTokens(Tokens tokens) {
    static const QRegularExpression name("^(?!gl_)[A-Za-z](_?[A-Za-z0-9]){0,47}$");
    int length = 0;
    int depth = 0;
    int branches = 0;
    while (tokens.peek().kind != Token::Kind::End) {
        const Token& token = tokens.take();
        length = token.text == ";" || token.text == "{" || token.text == "}" ? 0 : length + 1;
        depth += int(token.text == "{") - int(token.text == "}");
        branches += int(token.text == "else");
        if (tokens.position > mostTokens || branches > mostBranches) {
            tokens.fail(token, "the file is too long for one node");
        } else if (length > longestStatement || depth > deepestBlocks) {
            tokens.fail(token, "this is too long or too deeply nested; split it up");
        } else if (token.text == "#") {
            tokens.fail(token, "portable code has no preprocessor");
        } else if (token.kind == Token::Kind::Word && !token.text.contains(name)) {
            tokens.fail(token,
                        "a name is up to 48 letters and digits, with single \"_\" between them, and no \"gl_\" first");
        } else if (token.kind == Token::Kind::Number) {
            checkNumber(tokens, token);
        }
    }
}

std::optional<double> wholeNumberIn(const Expression& term) {
    if (term.kind == Expression::Kind::Operator && term.text == "-" && term.operands.size() == 1) {
        return wholeNumberIn(*term.operands[0]).transform(std::negate());
    }
    return term.kind == Expression::Kind::Literal && term.type == intType ? std::optional(term.text.toDouble())
                                                                          : std::nullopt;
}

/// The most turns that it can take; nothing if its text does not tell.
std::optional<double> turnsOf(const Statement& loop) {
    const Statement& start = loop.startAndStep[0];
    const Statement& step = loop.startAndStep[1];
    const auto isCounter = [&](const Term& term) {
        return term && term->kind == Expression::Kind::Name && term->text == start.target->text;
    };
    const Expression* test = loop.value.get();
    while (test->text == "&&") {
        test = test->operands[0].get();
    }
    bool isMeddledWith = false;
    forEachStatement(loop.body, [&](const Statement& it) { isMeddledWith |= isCounter(it.target); });
    if (isMeddledWith || (test->text != "<" && test->text != "<=") || !isCounter(test->operands[0]) ||
        !isCounter(step.target) || (step.symbol != "++" && step.symbol != "+=")) {
        return std::nullopt;
    }
    // Far from the largest int, past which the counter would start again.
    constexpr double largest = 1e6;
    const auto first = wholeNumberIn(*start.value);
    const auto last = wholeNumberIn(*test->operands[1]);
    const auto stride = wholeNumberIn(*step.value);
    return first && last && stride && *stride >= 1 && std::max(*stride, *last) <= largest
               ? std::optional(std::max(1.0, std::ceil((*last - *first + int(test->text == "<=")) / *stride)))
               : std::nullopt;
}

class CostCounter {
public:
    struct Cost {
        double code = 0;
        double steps = 0;
    };

    explicit CostCounter(const QMap<QString, Function>& own) : m_own(own) {}

    /// `caller` is the line of theirs that leads to one of ours.
    Cost of(const Function& function, bool isOwn, const QString& caller = {}) {
        if (!m_costs.contains(&function)) {
            const Cost cost = of(function.body, function, isOwn, caller);
            m_costs[&function] = cost;
        }
        return m_costs[&function];
    }

private:
    Cost of(const std::vector<Statement>& statements, const Function& function, bool isOwn, const QString& caller) {
        Cost sum;
        for (const Statement& statement : statements) {
            const QString line = !isOwn ? caller
                                 : statement.line == 0
                                     ? function.place
                                     : function.place.section(':', 0, -2) + ':' + QString::number(statement.line);
            const auto turns = statement.kind == Statement::Kind::For ? turnsOf(statement) : 1;
            if (!turns) {
                throw SourceError{
                    line +
                    (isOwn ? QString(": a loop must count between two numbers, as in for (int i = 0; i < 8; ++i)")
                           : ": " + function.name + " has a loop with no fixed end, so only our nodes can call it")};
            }
            Cost cost = of(*statement.value, isOwn, line);
            for (const auto* inner : {&statement.startAndStep, &statement.body, &statement.otherwise}) {
                const Cost more = of(*inner, function, isOwn, line);
                cost = {cost.code + more.code, cost.steps + more.steps};
            }
            sum = {sum.code + cost.code, sum.steps + cost.steps * *turns};
        }
        return sum;
    }

    Cost of(const Expression& term, bool isOwn, const QString& line) {
        Cost cost{1, 1};
        if (term.kind == Expression::Kind::Call) {
            const auto own = isOwn ? m_own.constFind(term.text) : m_own.constEnd();
            cost = own == m_own.constEnd() ? of(shadingFunction(term.text), false, line) : of(*own, true);
        }
        for (const Term& operand : term.operands) {
            const Cost more = of(*operand, isOwn, line);
            cost = {cost.code + more.code, cost.steps + more.steps};
        }
        return cost;
    }

    const QMap<QString, Function>& m_own;
    QHash<const Function*, Cost> m_costs;
};

Term withCallsRenamed(const Term& term, const std::function<QString(const QString&)>& rename) {
    Expression renamed = *term;
    renamed.text = renamed.kind == Expression::Kind::Call ? rename(renamed.text) : renamed.text;
    for (Term& operand : renamed.operands) {
        operand = withCallsRenamed(operand, rename);
    }
    return std::make_shared<const Expression>(std::move(renamed));
}

void renameCalls(std::vector<Statement>& statements, const std::function<QString(const QString&)>& rename) {
    for (Statement& statement : statements) {
        statement.value = withCallsRenamed(statement.value, rename);
        statement.linesAbove.clear();
        for (auto* inner : {&statement.startAndStep, &statement.body, &statement.otherwise}) {
            renameCalls(*inner, rename);
        }
    }
}

} // namespace

Result<QMap<QString, Function>> parseOwnFunctions(const QString& path, const QString& source) try {
    const QString code = withoutComments(path, source);
    checkTokens(Tokens(path, code));
    return parseFunctions({{path, code}}, shadingFunctions()).transform([](const QMap<QString, Function>& functions) {
        CostCounter counter(functions);
        for (const Function& function : functions) {
            if (function.result == samplerType) {
                throw SourceError{function.place + ": a sampler can only be a parameter"};
            }
            if (const auto cost = counter.of(function, true); cost.code > mostCode || cost.steps > mostSteps) {
                throw SourceError{function.place + ": " + function.name +
                                  " is too much work for each pixel; use fewer calls or shorter loops"};
            }
        }
        return functions;
    });
} catch (const SourceError& error) {
    return failure(error.message);
}

QList<Function> withSafeNames(const QMap<QString, Function>& functions, const QString& suffix) {
    const auto rename = [&](const QString& name) -> QString {
        return functions.contains(name) ? QString(name + suffix) : name;
    };
    QList<Function> renamed = functions.values();
    for (Function& function : renamed) {
        function.name = rename(function.name);
        function.comments.clear();
        std::ranges::transform(function.calls, function.calls.begin(), rename);
        renameCalls(function.body, rename);
        std::ranges::transform(function.parameters, std::back_inserter(function.markedNames),
                               &Function::Parameter::name);
        forEachStatement(function.body, [&](const Statement& statement) {
            if (statement.kind == Statement::Kind::Declaration) {
                function.markedNames << statement.target->text;
            }
        });
    }
    return renamed;
}

} // namespace celsmith
