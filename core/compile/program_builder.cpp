#include "core/compile/program_builder.h"

#include "core/compile/functions.h"

#include <algorithm>

namespace celsmith {
namespace {

Term converted(const Term& term, const QString& type) {
    if (term.type == "float" && type == "vec3") {
        return {QString("vec3(%1)").arg(term.text), type, term.phase};
    }
    if (term.type == "vec3" && type == "float") {
        return {QString("grey(%1)").arg(term.text), type, term.phase};
    }
    return term;
}

QString shaderTypeOf(const Port& port) {
    return port.type == PortType::Number ? "float" : "vec3";
}

Phase phaseOfVariable(const QString& name) {
    static const QStringList perLight{"to_light", "light_color", "sun_shadow", "sum_so_far"};
    return perLight.contains(name) ? Phase::Light : name == "light_sum" ? Phase::Resolve : Phase::Surface;
}

} // namespace

Term ProgramBuilder::input(const Node& node, const QString& portId) {
    if (auto term = wired(node, portId)) {
        return *term;
    }
    const Port& port = *node.type->input(portId);
    if (port.type == PortType::Normal) {
        return context("model_normal", "vec3");
    }
    return port.holdsValue() ? m_binder.value(m_binder.prefix(node), port, node.values[portId])
                             : Term{"vec3(0.0)", "vec3"};
}

std::optional<Term> ProgramBuilder::wired(const Node& node, const QString& portId) {
    const auto sources = m_look.sources({node.id, portId});
    if (sources.empty()) {
        return std::nullopt;
    }
    const Node& source = *m_look.find(sources.front().node);
    const Port& port = *source.type->output(sources.front().port);
    const Port* through = source.type->passedThrough(port);
    if (source.bypassed && !through) {
        return std::nullopt;
    }
    return converted(source.bypassed ? input(source, through->id) : output(source, port),
                     shaderTypeOf(*node.type->input(portId)));
}

Term ProgramBuilder::output(const Node& node, const Port& port) {
    const QString name = m_binder.prefix(node) + (&port == &node.type->outputs.front() ? "" : '_' + port.id) + "_out";
    if (!m_declared.contains(name)) {
        declare(name, call(&node, port.function));
    }
    const Term term = m_declared[name];
    if (term.phase == Phase::Resolve && node.type->functions.contains("light") &&
        !std::ranges::contains(m_lightModels, &node)) {
        m_lightModels.push_back(&node);
    }
    return term;
}

Term ProgramBuilder::call(const Node* node, const QString& function, const QMap<QString, Term>& given) {
    const ShadingFunction& definition = shadingFunction(function);
    QStringList arguments;
    QSet<Phase> phases{Phase::Surface};
    for (const auto& [type, camelName] : definition.arguments) {
        const QString name = snakeCase(camelName);
        const Term term = given.contains(name) ? given[name] : argument(node, name, type);
        arguments << converted(term, type).text;
        phases << term.phase;
    }
    if (node && phases.contains(Phase::Light) && phases.contains(Phase::Resolve)) {
        m_binder.faults << node->id + " works light by light, so it cannot take a value that is already lit";
    }
    return {function + '(' + arguments.join(", ") + ')', definition.returnType, std::ranges::max(phases)};
}

Term ProgramBuilder::argument(const Node* node, const QString& name, const QString& type) {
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
        return m_binder.value(m_binder.prefix(*node), {.id = name, .sliderRange = {0, 4}}, aspect);
    }
    return context(name, type);
}

Term ProgramBuilder::context(const QString& name, const QString& type) {
    if (m_declared.contains(name)) {
        return m_declared[name];
    }
    if (const auto derived = m_derive ? m_derive(*this, name) : std::nullopt) {
        return declare(name, *derived);
    }
    return {name, type, phaseOfVariable(name)};
}

Term ProgramBuilder::sample(const QString& sampler, const Term& uv) const {
    const QString form = m_runs == Runs::PerVertex ? "textureLod(%1, %2, 0.0)" : "texture(%1, %2)";
    return {form.arg(sampler, uv.text), "vec4", uv.phase};
}

Term ProgramBuilder::declare(const QString& name, const Term& term) {
    if (!m_declared.contains(name)) {
        m_program.statements.push_back({term.type, name, term.text, term.phase});
        m_declared[name] = {name, term.type, term.phase};
    }
    return m_declared[name];
}

Term ProgramBuilder::beforeLight(const Term& term, const QString& what) {
    if (term.phase != Phase::Surface) {
        m_binder.faults << what + " is needed before lighting, so it cannot take a value that is already lit";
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
        return declare(name, call(&node, lookup.at));
    }
    const Port& port = *node.type->input(lookup.input);
    if (port.type == PortType::Choice) {
        return context("model_texel_" + node.get<QString>(port.id), "vec4");
    }
    if (port.type == PortType::File && node.get<QString>(port.id).isEmpty()) {
        return {"vec4(1.0)", "vec4"};
    }
    const Term at = declare(name + "_at", call(&node, lookup.at));
    if (port.type == PortType::Ramp) {
        return lookUpRamp(node, port, name, at);
    }
    if (port.type == PortType::Bands) {
        return lookUpBands(node, port, name, at);
    }
    const auto choice = [&](const QString& id) { return node.values.contains(id) ? node.get<QString>(id) : QString(); };
    const QString sampler = m_binder.sampler({.name = prefix + '_' + port.id,
                                              .group = prefix,
                                              .image = m_binder.image(node, port.id),
                                              .isColor = Binder::isColor(node, port.id),
                                              .repeats = node.values.contains("tiling") && choice("edges") != "clamp"});
    return declare(name, sample(sampler, beforeLight(at, node.id)));
}

Term ProgramBuilder::lookUpBands(const Node& node, const Port& port, const QString& name, const Term& at) {
    Term gain{"-1.0", "float"};
    int number = 0;
    for (const Band& band : node.get<Bands>(port.id)) {
        ++number;
        const auto field = [&](const QString& id, double value) {
            return m_binder.value(m_binder.prefix(node),
                                  {.id = QString("band_%1_%2").arg(number).arg(id), .sliderRange = {0, 2}}, value);
        };
        gain = declare(name + '_' + QString::number(number), call(nullptr, "bandGain",
                                                                  {{"above", gain},
                                                                   {"at", at},
                                                                   {"threshold", field("threshold", band.threshold)},
                                                                   {"gain", field("gain", band.gain)}}));
    }
    return declare(name, gain);
}

Term ProgramBuilder::lookUpRamp(const Node& node, const Port& port, const QString& name, const Term& at) {
    Term color;
    Term previous;
    int number = 0;
    for (const RampStop& stop : node.get<Ramp>(port.id)) {
        ++number;
        const auto field = [&](const QString& id, PortType type, const Value& value) {
            return m_binder.value(m_binder.prefix(node),
                                  {.id = QString("stop_%1_%2").arg(number).arg(id), .type = type}, value);
        };
        const Term position = field("position", PortType::Number, stop.position);
        const Term own = field("color", PortType::Color, stop.color);
        color = number == 1 ? own
                            : declare(name + '_' + QString::number(number),
                                      call(nullptr, "rampStop",
                                           {{"below", color},
                                            {"at", at},
                                            {"previous", previous},
                                            {"position", position},
                                            {"color", own},
                                            {"soft", field("soft", PortType::Switch, stop.soft)}}));
        previous = position;
    }
    return declare(name, color);
}

} // namespace celsmith
