#include "core/export/blender/node_printer.h"

#include "core/compile/portable/functions.h"
#include "core/export/blender/operations.h"
#include "core/export/blender/texture_reads.h"

namespace celsmith::blender {
namespace {

constexpr int longestLoop = 256;
/// Blender takes quadratic time to build a tree.
constexpr size_t largestTree = 4000;

Numbers evaluateWith(Expression term, const std::vector<Numbers>& given) {
    for (size_t i = 0; i < given.size(); ++i) {
        term.operands[i] = variable(QString::number(i), term.operands[i]->type);
    }
    return evaluate(std::make_shared<const Expression>(std::move(term)),
                    {[&](const QString& name) { return given[name.toUInt()]; }});
}

/// Tries every combination of the operands' own.
std::vector<Numbers> possibleResults(const Expression& term, const std::vector<Operand>& operands) {
    constexpr size_t mostCombinations = 64;
    std::vector<std::vector<Numbers>> combinations(1);
    for (const Operand& operand : operands) {
        std::vector<std::vector<Numbers>> longer;
        for (const Numbers& value : operand.possibleValues()) {
            for (const std::vector<Numbers>& start : combinations) {
                longer.emplace_back(start).push_back(value);
            }
        }
        if (longer.empty() || longer.size() > mostCombinations) {
            return {};
        }
        combinations = std::move(longer);
    }
    std::vector<Numbers> results;
    for (const std::vector<Numbers>& given : combinations) {
        if (const Numbers result = evaluateWith(term, given); !std::ranges::contains(results, result)) {
            results.push_back(result);
        }
    }
    return results;
}

Guesses guessesOf(const Expression& term, const std::vector<Operand>& operands) {
    struct Memory {
        Expression term;
        std::vector<Operand> operands;
        std::optional<std::vector<Numbers>> results;
    };
    return [memory = std::make_shared<Memory>(term, operands)] {
        return memory->results ? *memory->results
                               : memory->results.emplace(possibleResults(memory->term, memory->operands));
    };
}

bool mayHold(const Operand& condition) {
    return std::ranges::any_of(condition.possibleValues(), [](const Numbers& truth) { return truth.x != 0; });
}

QString titleOf(const Function& function, const NodeType* owner) {
    QString plain = labelOf(snakeCase(function.name));
    if (!owner) {
        return plain;
    }
    const auto output = std::ranges::find(owner->outputs, function.name, &Port::function);
    if (output == owner->outputs.end()) {
        const QString role = owner->functions.key(function.name);
        return owner->label + ": " + (role.isEmpty() ? plain : labelOf(role));
    }
    return output == owner->outputs.begin() ? owner->label : owner->label + ": " + labelOf(output->id);
}

Json socketOfParameter(const Function::Parameter& parameter, const NodeType* owner) {
    const QString name = snakeCase(parameter.name);
    const Port* port = owner ? owner->inputForArgument(name) : nullptr;
    return port ? socketOf(*port, parameter.type) : socketOf(parameter.type, labelOf(name));
}

Json socketOfResult(const Function& function, const NodeType* owner) {
    for (const Port& port : owner ? owner->outputs : std::vector<Port>()) {
        if (port.function == function.name) {
            Json socket = socketOf(function.result, labelOf(port.id), port.help);
            socket["type"] = socketOf(port, function.result)["type"];
            return socket;
        }
    }
    return socketOf(function.result, "Result");
}

} // namespace

Operand NodePrinter::print(const Term& term, const Names& names) {
    if (term->kind == Expression::Kind::Name) {
        return names(*term);
    }
    std::vector<Operand> operands;
    for (const Term& operand : term->operands) {
        operands.push_back(print(operand, names));
        if (term->text == "?" && operands.front().isConstant()) {
            return print(term->operands[operands.front().head.is(0) ? 2 : 1], names);
        }
    }
    return apply(*term, operands);
}

Operand NodePrinter::print(const Term& term, const Progress& progress) {
    return print(term, [&](const Expression& name) { return progress.locals[name.text]; });
}

Operand NodePrinter::apply(const Expression& term, const std::vector<Operand>& operands) {
    if (std::ranges::all_of(operands, &Operand::isConstant)) {
        const auto given = operands | std::views::transform(&Operand::numbers) | std::ranges::to<std::vector>();
        const Numbers result = evaluateWith(term, given);
        // JSON holds no infinity. Blender's nodes, too, give 0 where there is no result.
        return Operand::constant(term.type, glm::mix(result, Numbers(0), glm::isnan(result * 0.0)));
    }
    if (term.kind == Expression::Kind::BuiltIn && operands[0].type == samplerType) {
        return printTextureRead(m_graph, m_library.tree(), term.text, operands);
    }
    Operand result = term.kind == Expression::Kind::Call ? call(shadingFunction(term.text), operands)
                                                         : printOperation(m_graph, term, operands);
    result.guesses = guessesOf(term, operands);
    return result;
}

Operand NodePrinter::call(const Function& function, const std::vector<Operand>& arguments) {
    if (function.name == randomFunction) {
        return {floatType, {m_graph.add({"ShaderNodeTexWhiteNoise", Json::object(), {{0, arguments[0].head}}}), 0}};
    }
    Graph::Node node = groupNode(groupOf(function, arguments));
    for (const Operand& argument : arguments) {
        if (argument.texture.is_null()) {
            node.inputs.emplace_back(node.inputs.size(), argument.head);
        }
        if (argument.type.size == 4) {
            node.inputs.emplace_back(node.inputs.size(), argument.fourth);
        }
    }
    return Operand::ofGroup(function.result, m_graph.add(node), 0);
}

QString NodePrinter::groupOf(const Function& function, const std::vector<Operand>& arguments) try {
    if (m_library.functionGroups.contains(function.name)) {
        return m_library.functionGroups[function.name];
    }
    if (function.result == samplerType) {
        throw Unprintable{"Blender's nodes cannot hand an image on"};
    }
    const NodeType* owner = m_library.ownerOf(function.name);
    Graph graph;
    NodePrinter inner(m_library, graph);
    std::vector<Operand> inputs;
    for (const auto& [parameter, argument] : std::views::zip(function.parameters, arguments)) {
        const bool isTexture = !argument.texture.is_null();
        inner.m_dependsOnCaller |= isTexture;
        inputs.push_back(isTexture ? argument : addInputs(graph, parameter.type, socketOfParameter(parameter, owner)));
        inputs.back().guesses = std::bind_front(&Operand::possibleValues, argument);
    }
    addOutputs(graph, inner.printBody(function, inputs), socketOfResult(function, owner));
    const QString help = owner ? owner->help : function.comments.join(' ').remove("// ");
    const QString key = m_library.add(titleOf(function, owner), help, graph);
    m_dependsOnCaller |= inner.m_dependsOnCaller;
    if (!inner.m_dependsOnCaller) {
        m_library.functionGroups[function.name] = key;
    }
    return key;
} catch (Unprintable& fault) {
    fault.function = function.name;
    throw;
}

Operand NodePrinter::printBody(const Function& function, const std::vector<Operand>& arguments) {
    Progress progress;
    for (const auto& [parameter, argument] : std::views::zip(function.parameters, arguments)) {
        progress.locals[parameter.name] = argument;
    }
    run(function.body, progress);
    return progress.result.value_or(Operand());
}

void NodePrinter::run(const std::vector<Statement>& statements, Progress& progress) {
    for (const Statement& statement : statements) {
        if (progress.hasReturned.is(1)) {
            return;
        }
        if (statement.kind == Statement::Kind::Return) {
            const Operand value = print(statement.value, progress);
            progress.result = choose(m_graph, progress.hasReturned, progress.result.value_or(value), value);
            progress.hasReturned = 1;
        } else if (statement.kind == Statement::Kind::If) {
            branch(print(statement.value, progress).head, statement.body, statement.otherwise, progress);
        } else if (statement.kind == Statement::Kind::For) {
            unroll(statement, progress);
        } else {
            assign(statement, progress);
        }
        if (m_graph.size() > largestTree) {
            throw Unprintable{QString("it would take more than %1 nodes").arg(largestTree)};
        }
    }
}

void NodePrinter::assign(const Statement& statement, Progress& progress) {
    const Expression& target = *statement.target;
    const bool isCompound = statement.symbol.size() == 2;
    const Operand value =
        print(isCompound ? operate(statement.symbol.left(1), {statement.target, statement.value}) : statement.value,
              progress);
    if (target.kind == Expression::Kind::Name) {
        m_graph.label(value.head, labelOf(snakeCase(target.text)));
        progress.locals[target.text] = value;
        return;
    }
    Operand& whole = progress.locals[target.operands[0]->text];
    std::vector<Wire> components;
    components.reserve(size_t(whole.type.size));
    for (int i = 0; i < whole.type.size; ++i) {
        components.push_back(whole.component(m_graph, i));
    }
    for (int i = 0; i < target.type.size; ++i) {
        components[size_t(componentOf(target.text[i]))] = value.component(m_graph, i);
    }
    whole = gathered(m_graph, whole.type, components);
}

void NodePrinter::branch(const Wire& condition, const std::vector<Statement>& yes, const std::vector<Statement>& no,
                         Progress& progress) {
    if (condition.isConstant()) {
        run(condition.is(0) ? no : yes, progress);
        return;
    }
    Progress taken = progress;
    Progress other = progress;
    run(yes, taken);
    run(no, other);
    for (auto [name, value] : progress.locals.asKeyValueRange()) {
        // A name from a block that has ended may be declared again, with another type.
        if (taken.locals[name].type == other.locals[name].type) {
            if (taken.locals[name].texture != other.locals[name].texture) {
                throw Unprintable{"Blender's nodes cannot choose between images"};
            }
            value = choose(m_graph, condition, taken.locals[name], other.locals[name]);
        }
    }
    progress.result = taken.result && other.result ? choose(m_graph, condition, *taken.result, *other.result)
                      : taken.result               ? taken.result
                                                   : other.result;
    progress.hasReturned = m_graph.choose(condition, taken.hasReturned, other.hasReturned);
}

bool NodePrinter::isSeenToEnd(const Statement& loop, Progress progress) {
    // Nothing reads these nodes.
    const Graph before = m_graph;
    int turns = 0;
    for (; turns <= longestLoop && mayHold(print(loop.value, progress)); ++turns) {
        assign(loop.startAndStep[1], progress);
    }
    m_graph = before;
    return turns <= longestLoop;
}

void NodePrinter::unroll(const Statement& loop, Progress& progress) {
    assign(loop.startAndStep[0], progress);
    const bool isEstimated = !isSeenToEnd(loop, progress) && m_library.mostTurns > 0;
    Wire isRunning = 1;
    for (int turn = 0; !progress.hasReturned.is(1); ++turn) {
        const Operand condition = print(loop.value, progress);
        m_dependsOnCaller |= !condition.isConstant();
        if (!mayHold(condition) || (isEstimated && turn == m_library.mostTurns)) {
            return;
        }
        if (turn == longestLoop) {
            throw Unprintable{"Blender's nodes need to know how often a loop runs"};
        }
        isRunning = m_graph.math("MULTIPLY", {isRunning, condition.head});
        branch(isRunning, loop.body, {}, progress);
        assign(loop.startAndStep[1], progress);
    }
}

} // namespace celsmith::blender
