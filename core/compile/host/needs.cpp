#include "core/compile/host/needs.h"

#include "core/base/text.h"
#include "core/compile/host/contract.h"
#include "core/compile/portable/functions.h"

namespace celsmith {
namespace {

/// `image` is the picture so far, and a pass's id its buffer.
bool isNodesOwn(const NodeType& type, const QString& argument) {
    return type.lookups.contains(argument) || type.inputForArgument(argument) ||
           std::ranges::contains(type.passes, argument, &NodePass::id);
}

QList<ShaderStage> stagesOf(const NodeType& type, const QString& function) {
    using enum ShaderStage;
    if (type.gives(PortType::Image)) {
        return {Screen};
    }
    if (type.gives(PortType::Background)) {
        return {Background};
    }
    const QString role = type.functions.key(function);
    return role == "position" || role == "overfill" ? QList{Vertex} : QList{Pixel, Light};
}

QStringList variablesIn(const QList<ShaderStage>& stages) {
    QStringList names;
    for (const auto& [name, variable] : contract().variables.asKeyValueRange()) {
        if (std::ranges::any_of(variable.fromHost + variable.fromCompiler,
                                [&](ShaderStage stage) { return stages.contains(stage); })) {
            names << name;
        }
    }
    return names;
}

Result<> checkFunction(const NodeType& type, const Function& function) {
    const QStringList variables = variablesIn(stagesOf(type, function.name));
    for (const Function::Parameter& parameter : function.parameters) {
        const QString name = snakeCase(parameter.name);
        if (isNodesOwn(type, name)) {
            continue;
        }
        if (!variables.contains(name)) {
            return failure(function.place + ": the argument " + unknownName(name, type.valueIds() + variables));
        }
        if (const Type given = contract().variables[name].type; given != parameter.type) {
            return failure(QString("%1: %2 is a %3").arg(function.place, name, given.name()));
        }
    }
    return {};
}

void addNeed(const QString& entry, const QString& channels, QMap<QString, QString>& needs) {
    needs[entry] += channels;
    const Contract::Variable variable = contract().variables.value(entry);
    for (const QString& further : variable.needs) {
        addNeed(further, channels, needs);
    }
    if (!variable.function.isEmpty()) {
        for (const Function::Parameter& parameter : shadingFunction(variable.function).parameters) {
            addNeed(snakeCase(parameter.name), "rgba", needs);
        }
    }
}

} // namespace

Result<> checkArguments(const NodeType& type, const QMap<QString, Function>& functions) {
    for (const QString& name : type.functionNames()) {
        if (!functions.contains(name)) {
            return failure(type.id + ".json: the function " + unknownName(name, functions.keys()));
        }
        if (auto fits = checkFunction(type, functions[name]); !fits) {
            return fits;
        }
    }
    QStringList needs = type.needs;
    std::ranges::for_each(type.inputs, [&](const Port& port) { needs += port.needs.entries; });
    const QStringList known = contract().features + contract().variables.keys();
    const auto unknown = std::ranges::find_if(needs, [&](const QString& need) { return !known.contains(need); });
    return unknown == needs.end() ? Result<>() : failure(type.id + ".json: the need " + unknownName(*unknown, known));
}

QMap<QString, QString> needsOf(const Look& look, const Node& node) {
    const NodeType& type = *node.type;
    QMap<QString, QString> needs;
    for (const QString& name : type.functionNames()) {
        const Function& function = shadingFunction(name);
        for (const Function::Parameter& parameter : function.parameters) {
            if (const QString argument = snakeCase(parameter.name); !isNodesOwn(type, argument)) {
                addNeed(argument, channelsRead(function, parameter.name), needs);
            }
        }
    }
    for (const QString& feature : type.needs) {
        addNeed(feature, "rgba", needs);
    }
    for (const Port& port : type.inputs) {
        for (const QString& entry : port.needs.entries) {
            if (look.sources({node.id, port.id}).empty() && port.needs.unless == node.value(port.id)) {
                needs.remove(entry);
            } else {
                addNeed(entry, "rgba", needs);
            }
        }
    }
    if (std::ranges::any_of(type.passes, [](const NodePass& pass) { return pass.shrink > 1; })) {
        addNeed("shrunk_buffers", "rgba", needs);
    }
    return needs;
}

} // namespace celsmith
