#include "core/compile/portable/parser.h"

#include "core/base/text.h"
#include "core/compile/portable/tokens.h"

#include <algorithm>

namespace celsmith {
namespace {

using Functions = QMap<QString, Function>;

Type readType(Tokens& tokens) {
    const Token& token = tokens.take();
    const auto type = Type::named(token.text);
    if (!type) {
        tokens.fail(token, QString("\"%1\" is no type of the portable subset").arg(token.text));
    }
    return *type;
}

const Token& readNewName(Tokens& tokens) {
    const Token& token = tokens.take();
    if (token.kind != Token::Kind::Word || Type::named(token.text)) {
        tokens.fail(token, QString("expected a name, not \"%1\"").arg(token.text));
    }
    return token;
}

Function readSignature(Tokens& tokens) {
    const QStringList& above = tokens.peek().linesAbove;
    Function function{.place = tokens.placeOf(tokens.peek()), .comments = above.mid(above.lastIndexOf("") + 1)};
    function.result = readType(tokens);
    function.name = readNewName(tokens).text;
    if (!tokens.accept("(")) {
        tokens.fail(tokens.peek(), "portable code has only functions, and no globals");
    }
    while (!tokens.accept(")")) {
        if (!function.parameters.empty()) {
            tokens.expect(",");
        }
        const int indent = tokens.peek().indent;
        const Type type = readType(tokens);
        const Token& name = readNewName(tokens);
        if (std::ranges::contains(function.parameters, name.text, &Function::Parameter::name)) {
            tokens.fail(name, QString("\"%1\" is already declared").arg(name.text));
        }
        function.parameters.push_back({type, name.text, indent});
    }
    return function;
}

void skipBlock(Tokens& tokens) {
    tokens.expect("{");
    for (int depth = 1; depth > 0;) {
        const QString& text = tokens.take().text;
        depth += int(text == "{") - int(text == "}");
    }
}

QString listOfTypes(const std::vector<Type>& types) {
    return '(' + (types | std::views::transform(&Type::name) | std::ranges::to<QStringList>()).join(", ") + ')';
}

bool isAssignable(const Expression& target) {
    if (target.kind == Expression::Kind::Swizzle) {
        return target.operands[0]->kind == Expression::Kind::Name &&
               std::ranges::all_of(target.text, [&](QChar letter) { return target.text.count(letter) == 1; });
    }
    return target.kind == Expression::Kind::Name && target.type != samplerType;
}

/// Reads the body of one function, once every signature is known.
class BodyParser {
public:
    BodyParser(Tokens& tokens, const Functions& functions, const Function& function)
        : m_tokens(tokens), m_functions(functions), m_result(function.result) {
        for (const Function::Parameter& parameter : function.parameters) {
            m_scope[parameter.name] = parameter.type;
        }
    }

    std::vector<Statement> block() {
        const auto outer = m_scope;
        std::vector<Statement> statements;
        m_tokens.expect("{");
        while (!m_tokens.accept("}")) {
            const Token& first = m_tokens.peek();
            statements.emplace_back(statement()).linesAbove = first.linesAbove;
            statements.back().line = first.line;
        }
        m_scope = outer;
        return statements;
    }

private:
    using Kind = Expression::Kind;

    Statement statement() {
        if (m_tokens.accept("if")) {
            return branch();
        }
        if (m_tokens.accept("for")) {
            return loop();
        }
        Statement simple = m_tokens.accept("return")           ? Statement{.value = expressionOf(m_result)}
                           : Type::named(m_tokens.peek().text) ? declaration()
                                                               : assignment();
        m_tokens.expect(";");
        return simple;
    }

    Statement branch() {
        m_tokens.expect("(");
        Statement made{.kind = Statement::Kind::If, .value = expressionOf(boolType)};
        m_tokens.expect(")");
        made.body = block();
        if (m_tokens.accept("else")) {
            made.otherwise = m_tokens.accept("if") ? std::vector{branch()} : block();
        }
        return made;
    }

    Statement loop() {
        const auto outer = m_scope;
        m_tokens.expect("(");
        Statement made{.kind = Statement::Kind::For, .startAndStep = {declaration()}};
        m_tokens.expect(";");
        made.value = expressionOf(boolType);
        m_tokens.expect(";");
        made.startAndStep.push_back(assignment());
        m_tokens.expect(")");
        made.body = block();
        m_scope = outer;
        return made;
    }

    Statement declaration() {
        const Type type = readType(m_tokens);
        const Token& name = readNewName(m_tokens);
        // Godot's language lets no name hide another.
        if (m_scope.contains(name.text)) {
            m_tokens.fail(name, QString("\"%1\" is already declared").arg(name.text));
        }
        if (type == samplerType) {
            m_tokens.fail(name, "a sampler can only be a parameter");
        }
        m_tokens.expect("=");
        const Term value = expressionOf(type);
        m_scope[name.text] = type;
        return {.kind = Statement::Kind::Declaration, .target = variable(name.text, type), .value = value};
    }

    Statement assignment() {
        bool counts = m_tokens.accept("++");
        const Token& start = m_tokens.peek();
        if (!m_scope.contains(start.text)) {
            m_tokens.fail(start, QString("\"%1\" begins no statement of the portable subset").arg(start.text));
        }
        Statement made{.kind = Statement::Kind::Assignment, .target = postfix()};
        if (!isAssignable(*made.target)) {
            m_tokens.fail(start, "only a variable, or some of its components, can be given a value");
        }
        counts = counts || m_tokens.accept("++");
        made.symbol = counts ? "++" : m_tokens.take().text;
        if (made.symbol == "=") {
            made.value = expressionOf(made.target->type);
        } else if (counts || QStringList{"+=", "-=", "*=", "/="}.contains(made.symbol)) {
            made.value = counts ? literal(1, intType) : expression();
            const std::vector types{made.target->type, made.value->type};
            if (typeOfOperator(made.symbol.left(1), types) != made.target->type) {
                m_tokens.fail(start, made.symbol + " cannot take " + listOfTypes(types));
            }
        } else {
            m_tokens.fail(start, QString("expected an assignment, not \"%1\"").arg(made.symbol));
        }
        return made;
    }

    Term expressionOf(Type wanted) {
        const Token& start = m_tokens.peek();
        Term term = expression();
        if (term->type != wanted) {
            m_tokens.fail(start, QString("expected %1, not %2").arg(wanted.name(), term->type.name()));
        }
        return term;
    }

    Term expression() {
        Term condition = binary(1);
        if (m_tokens.peek().text != "?") {
            return condition;
        }
        const Token& question = m_tokens.take();
        const Term yes = expression();
        const int colonIndent = m_tokens.peek().indent;
        m_tokens.expect(":");
        return operation(question, {condition, yes, expression()}, {0, question.indent, colonIndent});
    }

    Term binary(int weakest) {
        static const QHash<QString, int> strengths{{"||", 1}, {"&&", 2}, {"|", 3},  {"^", 4},  {"&", 5},  {"==", 6},
                                                   {"!=", 6}, {"<", 7},  {"<=", 7}, {">", 7},  {">=", 7}, {"<<", 8},
                                                   {">>", 8}, {"+", 9},  {"-", 9},  {"*", 10}, {"/", 10}, {"%", 10}};
        Term left = prefix();
        while (strengths.value(m_tokens.peek().text) >= weakest) {
            const Token& symbol = m_tokens.take();
            const int indent = std::max(symbol.indent, m_tokens.peek().indent);
            left = operation(symbol, {left, binary(strengths[symbol.text] + 1)}, {0, indent});
        }
        return left;
    }

    Term prefix() {
        if (m_tokens.peek().text != "-" && m_tokens.peek().text != "!") {
            return postfix();
        }
        const Token& symbol = m_tokens.take();
        return operation(symbol, {prefix()}, {});
    }

    Term postfix() {
        Term term = primary();
        while (m_tokens.accept(".")) {
            const Token& letters = m_tokens.take();
            term = checked(letters, Kind::Swizzle, typeOfSwizzle(term->type, letters.text), {term});
        }
        return term;
    }

    Term primary() {
        const Token& token = m_tokens.take();
        if (token.text == "(") {
            const Term inner = expression();
            m_tokens.expect(")");
            return checked(token, Kind::Brackets, inner->type, {inner});
        }
        if (token.kind == Token::Kind::Number) {
            const bool isFloat = token.text.contains('.') || token.text.contains('e');
            return checked(token, Kind::Literal,
                           isFloat                    ? floatType
                           : token.text.endsWith('u') ? uintType
                                                      : intType,
                           {});
        }
        if (token.text == "true" || token.text == "false") {
            return checked(token, Kind::Literal, boolType, {});
        }
        if (m_tokens.accept("(")) {
            return call(token);
        }
        if (!m_scope.contains(token.text)) {
            m_tokens.fail(token, unknownName(token.text, m_scope.keys()));
        }
        return variable(token.text, m_scope[token.text]);
    }

    Term call(const Token& name) {
        std::vector<Term> operands;
        std::vector<int> indents;
        while (!m_tokens.accept(")")) {
            if (!operands.empty()) {
                m_tokens.expect(",");
            }
            indents.push_back(m_tokens.peek().indent);
            operands.push_back(expression());
        }
        const std::vector<Type> types = typesOf(operands);
        if (const auto made = Type::named(name.text)) {
            return checked(name, Kind::Constructor, typeOfConstructor(*made, types), operands, indents);
        }
        if (const auto called = m_functions.constFind(name.text); called != m_functions.constEnd()) {
            const bool fits = std::ranges::equal(called->parameters, types, {}, &Function::Parameter::type);
            return checked(name, Kind::Call, fits ? std::optional(called->result) : std::nullopt, operands, indents);
        }
        if (static const QStringList builtIns = builtInNames(); !builtIns.contains(name.text)) {
            m_tokens.fail(name, "the function " + unknownName(name.text, builtIns + m_functions.keys()));
        }
        return checked(name, Kind::BuiltIn, typeOfBuiltIn(name.text, types), operands, indents);
    }

    Term operation(const Token& symbol, const std::vector<Term>& operands, const std::vector<int>& indents) const {
        return checked(symbol, Kind::Operator, typeOfOperator(symbol.text, typesOf(operands)), operands, indents);
    }

    Term checked(const Token& token, Kind kind, std::optional<Type> type, const std::vector<Term>& operands,
                 const std::vector<int>& indents = {}) const {
        if (!type) {
            m_tokens.fail(token, token.text + " cannot take " + listOfTypes(typesOf(operands)));
        }
        return std::make_shared<const Expression>(kind, *type, token.text, operands, Phase::Surface, indents);
    }

    Tokens& m_tokens;
    const Functions& m_functions;
    Type m_result;
    QMap<QString, Type> m_scope;
};

void refuseRecursion(const Functions& functions, const Function& function, const QStringList& callers,
                     QSet<QString>& cleared) {
    if (callers.contains(function.name)) {
        throw SourceError{function.place + ": " + function.name + " calls itself, which no shader can"};
    }
    if (!cleared.contains(function.name)) {
        for (const QString& callee : function.calls) {
            if (const auto called = functions.constFind(callee); called != functions.constEnd()) {
                refuseRecursion(functions, *called, callers + QStringList(function.name), cleared);
            }
        }
        cleared << function.name;
    }
}

void readBody(Tokens& tokens, const Functions& functions, Function& function) {
    function.body = BodyParser(tokens, functions, function).block();
    if (function.body.empty() || function.body.back().kind != Statement::Kind::Return) {
        throw SourceError{function.place + ": " + function.name + " must end with a return"};
    }
    Reads reads;
    forEachTerm(function.body, [&](const Term& term) { reads.add(term); });
    function.calls = reads.functions.values();
    function.calls.sort();
}

} // namespace

Result<QMap<QString, Function>> parseFunctions(const QMap<QString, QString>& files,
                                               const QMap<QString, Function>& library) try {
    Functions functions;
    std::vector<Tokens> tokensOfFiles;
    for (const auto& [path, source] : files.asKeyValueRange()) {
        for (Tokens& tokens = tokensOfFiles.emplace_back(path, source); tokens.peek().kind != Token::Kind::End;
             skipBlock(tokens)) {
            const Function function = readSignature(tokens);
            if (functions.contains(function.name) || builtInNames().contains(function.name)) {
                throw SourceError{function.place + ": there is already a function called " + function.name};
            }
            functions[function.name] = function;
        }
    }
    Functions callable = library;
    callable.insert(functions);
    for (Tokens& tokens : tokensOfFiles) {
        for (tokens.position = 0; tokens.peek().kind != Token::Kind::End;) {
            Function& function = functions[readSignature(tokens).name];
            readBody(tokens, callable, function);
        }
    }
    QSet<QString> cleared;
    for (const Function& function : std::as_const(functions)) {
        refuseRecursion(functions, function, {}, cleared);
    }
    return functions;
} catch (const SourceError& error) {
    return failure(error.message);
}

} // namespace celsmith
