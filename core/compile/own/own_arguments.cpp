#include "core/compile/own/own_arguments.h"

#include "core/base/text.h"
#include "core/compile/host/contract.h"
#include "core/compile/plan.h"
#include "core/look/io/reading.h"

namespace celsmith {
namespace {

/// What a function may take, by name.
using Offer = QMap<QString, Type>;

Type typeCarriedBy(const Port& port) {
    return port.type == PortType::Image ? vec4Type : Uniform{.port = port}.type();
}

Offer valuesOffered(const NodeType& type) {
    Offer offer;
    for (const Port& port : type.inputs) {
        if (port.type != PortType::File && port.type != PortType::Ramp && port.type != PortType::Image) {
            offer[port.id] = typeCarriedBy(port);
        }
    }
    return offer;
}

/// A material's node may be wired into a hull, so it takes only what vertices know as well as pixels.
Offer variablesOffered(const NodeType& type) {
    using enum ShaderStage;
    static const QStringList ofParticularNodes{"sum",        "objects_table", "input_buffer",
                                               "sum_so_far", "light_level",   "file_aspect"};
    Offer offer = valuesOffered(type);
    for (const auto& [name, variable] : contract().variables.asKeyValueRange()) {
        const QList<ShaderStage> stages = variable.fromHost + variable.fromCompiler;
        if (!ofParticularNodes.contains(name) &&
            (type.inMaterial ? stages.contains(Light) || (stages.contains(Vertex) && stages.contains(Pixel))
                             : stages.contains(Screen))) {
            offer[name] = variable.type;
        }
    }
    if (type.inMaterial && !type.inputs.empty() && canFeed(PortType::Number, type.inputs.front().type)) {
        offer["light_level"] = floatType;
    }
    if (const Port* file = type.input("file"); file && file->type == PortType::File) {
        offer["file_aspect"] = floatType;
    }
    return offer;
}

class FunctionChecker {
public:
    explicit FunctionChecker(const QMap<QString, Function>& functions) : m_functions(functions) {}

    void check(const QString& name, const QString& place, Type result, const Offer& offer) {
        const auto function = m_functions.constFind(name);
        reading::check(function != m_functions.constEnd(), place,
                       "the function " + unknownName(name, m_functions.keys()));
        if (function->result != result) {
            fail(*function, QString("%1 must give a %2").arg(name, result.name()));
        }
        for (const Function::Parameter& parameter : function->parameters) {
            const QString argument = snakeCase(parameter.name);
            if (!offer.contains(argument)) {
                fail(*function, "the argument " + unknownName(argument, offer.keys()));
            } else if (offer[argument] != parameter.type) {
                fail(*function, QString("the type of %1 is %2").arg(parameter.name, offer[argument].name()));
            }
        }
    }

    Result<> verdict;

private:
    void fail(const Function& function, const QString& cause) {
        verdict = verdict ? failure(function.place + ": " + cause) : verdict;
    }

    const QMap<QString, Function>& m_functions;
};

} // namespace

Result<> checkOwnFunctions(const NodeType& type, const QMap<QString, Function>& functions) {
    FunctionChecker checker(functions);
    const Offer variables = variablesOffered(type);
    Offer offer = variables;
    for (const auto& [argument, lookup] : type.lookups.asKeyValueRange()) {
        const bool isImage = type.input(lookup.input)->type == PortType::File;
        checker.check(lookup.at, "lookups." + argument + ".at", isImage ? vec2Type : floatType, variables);
        offer[argument] = isImage ? vec4Type : vec3Type;
    }
    for (size_t i = 0; i < type.passes.size(); ++i) {
        Offer ofPass = offer;
        ofPass["input_buffer"] = samplerType;
        checker.check(type.passes[i].function, QString("passes.%1.function").arg(i), vec4Type, ofPass);
        offer[type.passes[i].id] = samplerType;
        // The picture so far is kept only for a node with a pass that takes it, and by this very name.
        for (const Function::Parameter& parameter : functions[type.passes[i].function].parameters) {
            reading::check(parameter.name != "input_buffer", QString("passes.%1.function").arg(i),
                           "it must spell its argument inputBuffer");
        }
    }
    if (type.functions.contains("light")) {
        Offer ofLight = offer;
        ofLight["sum_so_far"] = vec3Type;
        checker.check(type.functions["light"], "functions.light", vec3Type, ofLight);
        offer["light_sum"] = vec3Type;
    }
    if (!type.inMaterial) {
        offer["image"] = vec4Type;
    }
    if (type.functions.contains("background")) {
        Offer ofBackground = valuesOffered(type);
        ofBackground["image"] = vec4Type;
        checker.check(type.functions["background"], "functions.background", vec4Type, ofBackground);
    }
    for (size_t i = 0; i < type.outputs.size(); ++i) {
        checker.check(type.outputs[i].function, QString("outputs.%1.function").arg(i), typeCarriedBy(type.outputs[i]),
                      offer);
    }
    return checker.verdict;
}

} // namespace celsmith
