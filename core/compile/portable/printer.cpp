#include "core/compile/portable/printer.h"

#include "core/compile/portable/functions.h"

namespace celsmith {
namespace {

constexpr int blockIndent = 4;

QString spaceOrNewLine(int indent, const QString& space = " ") {
    return indent > 0 ? '\n' + QString(indent, ' ') : space;
}

QString gapBefore(const Expression& expression, size_t operand, const QString& space = " ") {
    return spaceOrNewLine(operand < expression.indents.size() ? expression.indents[operand] : 0, space);
}

QString printArguments(const Printer& printer, const Expression& call) {
    QString list = "(";
    for (size_t i = 0; i < call.operands.size(); ++i) {
        list += (i == 0 ? gapBefore(call, i, {}) : ',' + gapBefore(call, i)) + printer.print(call.operands[i]);
    }
    return list + ')';
}

QString printOperator(const Printer& printer, const Expression& operation) {
    const auto operand = [&](size_t i) { return printer.print(operation.operands[i]); };
    switch (operation.operands.size()) {
    case 1:
        // Two minus signs together would be another operator.
        return operation.text + (operation.operands[0]->text == "-" ? " " : "") + operand(0);
    case 2:
        return operand(0) + ' ' + operation.text + gapBefore(operation, 1) + operand(1);
    default:
        return operand(0) + gapBefore(operation, 1) + "? " + operand(1) + gapBefore(operation, 2) + ": " + operand(2);
    }
}

QString printBlock(const Printer& printer, const std::vector<Statement>& statements, int indent);

/// With no indent before it, and no semicolon after it.
QString printStatement(const Printer& printer, const Statement& statement, int indent) {
    const QString value = printer.print(statement.value);
    const QString target = statement.target ? printer.print(statement.target) : QString();
    const std::vector<Statement>& otherwise = statement.otherwise;
    switch (statement.kind) {
    case Statement::Kind::Declaration:
        return printer.print(statement.target->type) + ' ' + target + " = " + value;
    case Statement::Kind::Assignment:
        return statement.symbol == "++" ? "++" + target : target + ' ' + statement.symbol + ' ' + value;
    case Statement::Kind::For:
        return "for (" + printStatement(printer, statement.startAndStep[0], indent) + "; " + value + "; " +
               printStatement(printer, statement.startAndStep[1], indent) + ") " +
               printBlock(printer, statement.body, indent);
    case Statement::Kind::If: {
        const QString text = "if (" + value + ") " + printBlock(printer, statement.body, indent);
        if (otherwise.size() == 1 && otherwise.front().kind == Statement::Kind::If) {
            return text + " else " + printStatement(printer, otherwise.front(), indent);
        }
        return otherwise.empty() ? text : text + " else " + printBlock(printer, otherwise, indent);
    }
    default:
        return "return " + value;
    }
}

QString printBlock(const Printer& printer, const std::vector<Statement>& statements, int indent) {
    const QString margin(indent + blockIndent, ' ');
    QString text = "{\n";
    for (const Statement& statement : statements) {
        for (const QString& line : statement.linesAbove) {
            text += (line.isEmpty() ? line : margin + line) + '\n';
        }
        const bool hasBlock = statement.kind == Statement::Kind::If || statement.kind == Statement::Kind::For;
        text += margin + printStatement(printer, statement, indent + blockIndent) + (hasBlock ? "\n" : ";\n");
    }
    return text + QString(indent, ' ') + '}';
}

} // namespace

const Printer& Printer::glsl() {
    static const Printer printer;
    return printer;
}

const Printer& Printer::hlsl() {
    static const auto printer = [] {
        Printer made{
            .types = {{"sampler2D", "Texture2D"}},
            .functions = {{"mix", "lerp"}, {"fract", "frac"}, {"texture", "sampleMap"}, {"textureLod", "sampleMapLod"}},
            .spreadsByCast = true};
        for (const QString size : {"2", "3", "4"}) {
            made.types.insert({{"vec" + size, "float" + size}, {"ivec" + size, "int" + size}});
        }
        for (const QString reserved : {"line", "linear", "point", "sample", "vector"}) {
            made.names[reserved] = reserved + '_';
        }
        return made;
    }();
    return printer;
}

QString Printer::print(const Term& term) const {
    switch (term->kind) {
    case Expression::Kind::Name:
        return maybeSrgb.contains(term->text) && term->type == vec3Type ? "LINEAR(" + term->text + ')'
                                                                        : names.value(term->text, term->text);
    case Expression::Kind::Call:
    case Expression::Kind::BuiltIn:
        if (term->text.startsWith("texture") && maybeSrgb.contains(term->operands.front()->text)) {
            return "LINEAR_TEXEL(" + term->text + printArguments(*this, *term) + ')';
        }
        return functions.value(term->text, term->text) + printArguments(*this, *term);
    case Expression::Kind::Constructor:
        if (spreadsByCast && term->type.size > 1 && term->operands.size() == 1) {
            return "((" + print(term->type) + ')' + printArguments(*this, *term) + ')';
        }
        return print(term->type) + printArguments(*this, *term);
    case Expression::Kind::Swizzle:
        return print(term->operands.front()) + '.' + term->text;
    case Expression::Kind::Operator:
        return printOperator(*this, *term);
    case Expression::Kind::Brackets:
        return printArguments(*this, *term);
    default:
        return term->text;
    }
}

QString Printer::print(const Function& function) const {
    if (!function.markedNames.isEmpty()) {
        Printer marking = *this;
        Function plain = function;
        for (const QString& name : std::exchange(plain.markedNames, {})) {
            marking.names[name] = name + '_';
        }
        return marking.print(plain);
    }
    QString text;
    for (const QString& comment : function.comments) {
        text += comment + '\n';
    }
    text += print(function.result) + ' ' + functions.value(function.name, function.name) + '(';
    for (const Function::Parameter& parameter : function.parameters) {
        text += &parameter == &function.parameters.front() ? QString() : ',' + spaceOrNewLine(parameter.indent);
        text += print(parameter.type) + ' ' + names.value(parameter.name, parameter.name);
    }
    return text + ") " + printBlock(*this, function.body, 0) + '\n';
}

QString Printer::printWithCallees(const QSet<QString>& functionNames) const {
    QStringList sources;
    for (const Function* function : withCallees(functionNames)) {
        sources << print(*function);
    }
    return sources.join('\n');
}

} // namespace celsmith
