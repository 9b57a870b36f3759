#include "core/compile/host/needs.h"

#include "core/base/text.h"
#include "core/compile/host/contract.h"
#include "core/compile/portable/functions.h"

namespace celsmith {
namespace {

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

bool isNodesOwn(const NodeType& type, const QString& argument) {
    return type.lookups.contains(argument) || type.inputForArgument(argument) ||
           std::ranges::contains(type.passes, argument, &NodePass::id);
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
