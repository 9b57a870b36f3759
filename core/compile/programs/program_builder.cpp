#include "core/compile/programs/program_builder.h"

#include "core/compile/host/contract.h"
#include "core/compile/maps/shape_space.h"
#include "core/compile/portable/functions.h"

#include <algorithm>
#include <ranges>

namespace celsmith {
namespace {

Term converted(const Term& term, Type type) {
    if (term->type == floatType && type == vec3Type) {
        return construct(type, {term});
    }
    if (term->type == vec4Type && type == vec3Type) {
        return swizzle(term, "rgb");
    }
    if (term->type == vec3Type && type == floatType) {
        return callFunction(shadingFunction("grey"), {term});
    }
    return term;
}

const Port& inputOf(const Node& node, const QString& id) {
    const Port* port = node.type->input(id);
    if (!port) {
        qFatal("A %s node has no input called %s", qPrintable(node.type->id), qPrintable(id));
    }
    return *port;
}

} // namespace

Term ProgramBuilder::input(const Node& node, const QString& portId) {
    if (Term term = wired(node, portId)) {
        return term;
    }
    const Port& port = inputOf(node, portId);
    if (port.type == PortType::Normal) {
        return bound("model_normal");
    }
    return port.holdsValue() ? m_binder.value(node, port, [portId](const Node& now) { return now.value(portId); })
                             : literal(0, vec3Type);
}

Term ProgramBuilder::wired(const Node& node, const QString& portId) {
    const Type wanted = inputOf(node, portId).type == PortType::Number ? floatType : vec3Type;
    const Socket* socket = m_look.sourceOf(node, portId);
    if (!socket) {
        return nullptr;
    }
    const Node& source = *m_look.find(socket->node);
    const Port& port = *source.type->output(socket->port);
    const Port* through = source.type->passedThrough(port);
    if (source.bypassed && !through) {
        return nullptr;
    }
    return converted(source.bypassed ? input(source, through->id) : output(source, port), wanted);
}

Term ProgramBuilder::output(const Node& node, const Port& port) {
    const QString name = m_binder.prefix(node) + (&port == &node.type->outputs.front() ? "" : '_' + port.id) + "_out";
    Term term = m_declared.contains(name) ? m_declared[name] : declare(name, call(&node, port.function));
    if (term->phase == Phase::Resolve && node.type->functions.contains("light") &&
        !std::ranges::contains(m_lightModels, &node)) {
        m_lightModels.push_back(&node);
    }
    return term;
}

Term ProgramBuilder::call(const Node* node, const QString& function, const QMap<QString, Term>& given) {
    const Function& definition = shadingFunction(function);
    std::vector<Term> operands;
    bool readsLight = false;
    for (const Function::Parameter& parameter : definition.parameters) {
        const QString name = snakeCase(parameter.name);
        const Term term = given.contains(name) ? given[name] : argument(node, name);
        if (!term) {
            qFatal("%s: nothing gives the argument %s", qPrintable(definition.place), qPrintable(parameter.name));
        }
        readsLight |= term->phase == Phase::Light && !(node && node->type->inputForArgument(name));
        operands.push_back(converted(term, parameter.type));
    }
    if (node && std::ranges::contains(operands, Phase::Resolve, &Expression::phase)) {
        if (readsLight) {
            m_binder.addFault(*node, node->id + " works light by light, so it cannot take a value that is already lit");
        }
        for (const auto& [parameter, operand] : std::views::zip(definition.parameters, operands)) {
            if (const Port* port = node->type->inputForArgument(snakeCase(parameter.name))) {
                oncePerPixel(operand, *node, port->id);
            }
        }
    }
    return callFunction(definition, operands);
}

Term ProgramBuilder::callRole(const Node& node, const QString& role, const QMap<QString, Term>& given) {
    return call(&node, node.type->functions[role], given);
}

Term ProgramBuilder::argument(const Node* node, const QString& name) {
    if (m_bound.contains(name)) {
        return m_bound[name];
    }
    if (node && node->type->lookups.contains(name)) {
        return lookUp(*node, name);
    }
    if (const Port* port = node ? node->type->inputForArgument(name) : nullptr) {
        return input(*node, port->id);
    }
    if (node && name == "file_aspect") {
        const QSizeF size = m_binder.image(*node, "file")->pixels.size();
        const double aspect = node->get<QString>("file").isEmpty() ? 0 : size.width() / size.height();
        return m_binder.constant(m_binder.prefix(*node), {.id = name, .sliderRange = {0, 4}}, aspect);
    }
    return node && name == "light_level" ? lightLevel(*node) : findInContext(name);
}

Term ProgramBuilder::lightLevel(const Node& node) {
    if (input(node, node.type->inputs.front().id)->phase != Phase::Resolve || m_lightModels.empty()) {
        return literal(1);
    }
    const Node& model = *m_lightModels.front();
    return declare("light_level",
                   call(nullptr, "levelOfLight",
                        {{"lit", output(model, model.type->outputs.front())}, {"unlit", input(model, "color")}}));
}

Term ProgramBuilder::context(const QString& name) {
    Term term = findInContext(name);
    if (!term) {
        qFatal("The host contract has no variable called %s", qPrintable(name));
    }
    return term;
}

Term ProgramBuilder::findInContext(const QString& name) {
    if (m_declared.contains(name)) {
        return m_declared[name];
    }
    if (const Term derived = m_derive ? m_derive(*this, name) : nullptr) {
        return derived->kind == Expression::Kind::Name ? m_declared[name] = derived : declare(name, derived);
    }
    if (name == "light_sum" || name == "sum_so_far") {
        return variable("light_sum", vec3Type, name == "light_sum" ? Phase::Resolve : Phase::Light);
    }
    const Contract::Variable entry = contract().variables.value(name);
    if (!entry.function.isEmpty()) {
        return declare(name, call(nullptr, entry.function));
    }
    const Phase phase = entry.fromHost.contains(ShaderStage::Light) ? Phase::Light : Phase::Surface;
    return entry.fromHost.isEmpty() ? nullptr : variable(name, entry.type, phase);
}

Term ProgramBuilder::sample(const Term& sampler, const Term& uv) const {
    return m_runs == Runs::PerVertex ? callBuiltIn("textureLod", {sampler, uv, literal(0)})
                                     : callBuiltIn("texture", {sampler, uv});
}

Term ProgramBuilder::declare(const QString& name, const Term& term) {
    Term& declared = m_declared[name];
    if (!declared) {
        m_program.statements.push_back({name, term});
        declared = variable(name, term->type, term->phase);
    }
    return declared;
}

Term ProgramBuilder::sum(const QString& name, const Term& start, const std::function<Term(const Term&)>& next) {
    m_program.sums.push_back({name, start, next(variable(name, start->type, Phase::Light))});
    return variable(name, start->type, Phase::Resolve);
}

Term ProgramBuilder::beforeLight(const Term& term, const Node& node, const QString& port) {
    if (term->phase != Phase::Surface) {
        m_binder.addFault(node, (port.isEmpty() ? node.id : node.id + '.' + port) +
                                    " is needed before lighting, so it cannot take a value that " +
                                    (term->phase == Phase::Light ? "differs from light to light" : "is already lit"));
    }
    return term;
}

Term ProgramBuilder::oncePerPixel(const Term& term, const Node& node, const QString& port) {
    if (term->phase == Phase::Light) {
        m_binder.addFault(
            node, node.id + '.' + port +
                      " is given a value that differs from light to light: wire that to a lighting node's Push");
    }
    return term;
}

Term ProgramBuilder::lookUp(const Node& node, const QString& argument) {
    const QString prefix = m_binder.prefix(node);
    const QString name = prefix + '_' + argument;
    if (m_declared.contains(name)) {
        return m_declared[name];
    }
    const Lookup lookup = node.type->lookups[argument];
    if (lookup.input.isEmpty()) {
        const Term at = call(&node, lookup.at);
        return declare(name, lookup.map.isEmpty() ? at : readMap(*this, node, lookup.map, at));
    }
    const Port& port = inputOf(node, lookup.input);
    if (port.type == PortType::Choice) {
        return context("model_texel_" + node.get<QString>(port.id));
    }
    if (port.type == PortType::File && node.get<QString>(port.id).isEmpty()) {
        return literal(1, vec4Type);
    }
    const Term at = declare(name + "_at", call(&node, lookup.at));
    if (port.type == PortType::Ramp) {
        return lookUpRamp(node, port.id, name, at);
    }
    if (port.type == PortType::Bands) {
        return lookUpBands(node, port.id, name, at);
    }
    if (port.type == PortType::Keys) {
        return declare(name, lookUpKeys(node, port.id, argument, at));
    }
    const bool repeats = node.values.contains("tiling") && node.values.value("edges") != Value(QString("clamp"));
    const Term sampler = m_binder.sampler({.name = prefix + '_' + port.id,
                                           .group = prefix,
                                           .image = m_binder.image(node, port.id),
                                           .isColor = Binder::isColor(node, port.id),
                                           .repeats = repeats});
    // A ramp is read by how a light falls, which has no slope across the screen to choose a smaller size by.
    return declare(name, node.type->functions.contains("light") ? callBuiltIn("textureLod", {sampler, at, literal(0)})
                                                                : sample(sampler, beforeLight(at, node)));
}

Term ProgramBuilder::lookUpKeys(const Node& node, const QString& port, const QString& argument, const Term& at) {
    const ShapeKeys keys = inShapeSpace(node.get<ShapeKeys>(port));
    Term sum = literal(0, vec4Type);
    for (qsizetype i = 0; i < keys.size(); ++i) {
        const auto field = [&](const QString& id, const Value& value) {
            const PortType type = std::holds_alternative<double>(value) ? PortType::Number : PortType::Vector;
            return m_binder.constant(m_binder.prefix(node),
                                     {.id = QString("key_%1_%2").arg(i + 1).arg(id), .type = type}, value);
        };
        const bool isPlacing = argument == "placing";
        sum = call(nullptr, "addShapeKey",
                   {{"so_far", sum},
                    {"at", at},
                    {"light", field("light", keys[i].toLight)},
                    {"vector", isPlacing ? field("place", keys[i].place) : field("tip", keys[i].toTip)},
                    {"number", isPlacing ? literal(1) : field("width", keys[i].halfWidth)}});
    }
    return sum;
}

Term ProgramBuilder::lookUpBands(const Node& node, const QString& port, const QString& name, const Term& at) {
    Term gain = literal(-1);
    for (size_t i = 0; i < node.get<Bands>(port).size(); ++i) {
        const auto field = [&](const QString& id, double Band::* member) {
            return m_binder.value(
                node, {.id = QString("band_%1_%2").arg(i + 1).arg(id), .range = bandRange, .sliderRange = {0, 2}},
                [=](const Node& now) { return now.get<Bands>(port)[i].*member; });
        };
        gain = declare(name + '_' + QString::number(i + 1), call(nullptr, "bandGain",
                                                                 {{"above", gain},
                                                                  {"at", at},
                                                                  {"threshold", field("threshold", &Band::threshold)},
                                                                  {"gain", field("gain", &Band::gain)}}));
    }
    return declare(name, gain);
}

Term ProgramBuilder::lookUpRamp(const Node& node, const QString& port, const QString& name, const Term& at) {
    Term color;
    Term previous;
    for (size_t i = 0; i < node.get<Ramp>(port).size(); ++i) {
        const auto field = [&](const QString& id, PortType type, auto member) {
            return m_binder.value(node, {.id = QString("stop_%1_%2").arg(i + 1).arg(id), .type = type},
                                  [=](const Node& now) { return now.get<Ramp>(port)[i].*member; });
        };
        const Term position = field("position", PortType::Number, &RampStop::position);
        const Term own = field("color", PortType::Color, &RampStop::color);
        color = i == 0 ? own
                       : declare(name + '_' + QString::number(i + 1),
                                 call(nullptr, "rampStop",
                                      {{"below", color},
                                       {"at", at},
                                       {"previous", previous},
                                       {"position", position},
                                       {"color", own},
                                       {"soft", field("soft", PortType::Switch, &RampStop::soft)}}));
        previous = position;
    }
    return declare(name, color);
}

} // namespace celsmith
