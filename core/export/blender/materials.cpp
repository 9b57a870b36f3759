#include "core/export/blender/materials.h"

#include "core/compile/mesh_passes.h"

namespace celsmith::blender {
namespace {

bool shinesOn(const Light& light, const MaterialPlan& plan) {
    return (light.groups & plan.lightGroup) != 0;
}

QString numbered(const QString& title, size_t model) {
    return model == 0 ? title : title + QString(" of model %1").arg(model + 1);
}

void addBufferOutputs(Graph& graph, ProgramPrinter& printer, const QStringList& buffers) {
    const auto write = [&](const QString& name, const Operand& value) {
        graph.addEnd({"ShaderNodeOutputAOV",
                      {{"aov_name", "celsmith_" + name}},
                      {{value.type == floatType ? "Value" : "Color", value.head}}});
    };
    for (const QString& buffer : buffers.mid(1)) {
        if (buffer == "geometry") {
            // These passes hold half floats, so the compositor packs the normal and puts the paint back in the id.
            const Wire id = printer.result("id").head;
            write("normal", printer.result("buffer_normal"));
            write("id", {floatType, graph.math("FLOOR", {id})});
            write("paint", {floatType, graph.math("FRACT", {id})});
        } else {
            write(buffer, printer.result(contract().buffer(buffer).texel()));
        }
    }
}

} // namespace

std::vector<ShadowProbe> wantedShadowProbes(const CompiledScene& compiled, const std::vector<Light>& lights) {
    std::vector<ShadowProbe> probes;
    for (size_t light = 0; light < lights.size(); ++light) {
        for (const bool takesOwnShadow : {true, false}) {
            const auto wantsIt = [&](const MaterialPlan& plan) {
                return plan.takesShadows && plan.takesOwnShadow == takesOwnShadow && shinesOn(lights[light], plan);
            };
            if (lights[light].castsShadow &&
                std::ranges::any_of(compiled.materials(), wantsIt, &CompiledMaterial::plan)) {
                probes.push_back({light, takesOwnShadow});
            }
        }
    }
    return probes;
}

MaterialPrinter::MaterialPrinter(const CompiledScene& compiled, const std::vector<Light>& lights, Library& shaders,
                                 Library& geometry, TextureFiles* textures)
    : m_compiled(compiled), m_lights(lights), m_probes(wantedShadowProbes(compiled, lights)), m_shaders(shaders),
      m_geometry(geometry), m_textures(textures) {
    m_probes.resize(std::min(m_probes.size(), mostShadowProbes));
}

Outside MaterialPrinter::outsideOf(const Bindings& bindings, HostVariables& variables,
                                   std::vector<HostVariables*> lights) {
    const auto given = [this, &bindings](const QString& name) -> std::optional<Operand> {
        const auto sampler = std::ranges::find(bindings.samplers, name, &Sampler::name);
        if (sampler == bindings.samplers.end()) {
            return std::nullopt;
        }
        Json texture = m_textures ? m_textures->add({.samplers = {*sampler}}).front()
                                  : Json{{"file", name}, {"isColor", true}, {"repeats", true}};
        texture["size"] = {sampler->image->pixels.width(), sampler->image->pixels.height()};
        return Operand{.type = samplerType, .texture = texture};
    };
    return {m_compiled, bindings, variables, std::move(lights), given};
}

HostVariables& MaterialPrinter::variablesOf(Library& library, ShaderStage stage, size_t model) {
    const QString title = numbered(stage == ShaderStage::Background ? "Celsmith Sky" : "Celsmith Surface", model);
    return m_variables.try_emplace({stage, title}, library, title, stage, model).first->second;
}

HostVariables& MaterialPrinter::lightVariables(size_t index, const CompiledMaterial& material, bool takesShadows) {
    const Light& light = m_lights[index];
    const auto probe = std::ranges::find(m_probes, ShadowProbe{index, material.plan.takesOwnShadow});
    const bool isShadowed = takesShadows && probe != m_probes.end();
    Numbers channel(0);
    channel[isShadowed ? int(probe - m_probes.begin()) : 3] = 1;
    const QMap<QString, Operand> given{
        {"light_kind", Operand::constant(intType, Numbers(int(light.kind)))},
        {"light_bands", Operand::constant(floatType, Numbers(light.bands))},
        {"only_tints", Operand::constant(boolType, Numbers(light.onlyTints))},
        {"casts_shadow", Operand::constant(boolType, Numbers(isShadowed))},
        {"has_soft_shadow", Operand::constant(boolType, Numbers(light.shadowSoftness > 0))},
        {"shadow_channel", Operand::constant(vec3Type, channel)}};
    const QString title = light.name + (!isShadowed                    ? " light"
                                        : material.plan.takesOwnShadow ? " light and shadow"
                                                                       : " light and others' shadow");
    HostVariables* outer = &variablesOf(m_shaders, ShaderStage::Pixel, 0);
    return m_variables
        .try_emplace({ShaderStage::Light, title}, m_shaders, title, ShaderStage::Light, index, given, outer)
        .first->second;
}

Json MaterialPrinter::surface(const CompiledMaterial& material, const Program& program, bool isHull) {
    const MaterialPlan& plan = material.plan;
    std::vector<HostVariables*> lights;
    for (size_t i = 0; i < m_lights.size(); ++i) {
        if (shinesOn(m_lights[i], plan)) {
            lights.push_back(&lightVariables(i, material, plan.takesShadows && !isHull));
        }
    }
    Graph graph;
    ProgramPrinter printer(
        m_shaders, graph, program,
        outsideOf(plan.bindings, variablesOf(m_shaders, ShaderStage::Pixel, material.model), lights));
    Wire shader(graph.add({"ShaderNodeEmission", Json::object(), {{"Color", printer.result("shown").head}}}), 0);
    Wire opacity = printer.result("coverage").head;
    if (printer.has("is_cut")) {
        opacity = graph.choose(printer.result("is_cut").head, 0, opacity);
    }
    if (isHull || !plan.castsShadow) {
        opacity = graph.choose({graph.add({"ShaderNodeLightPath"}), "Is Shadow Ray"}, 0, opacity);
    }
    if (!opacity.is(1)) {
        const Wire clear(graph.add({"ShaderNodeBsdfTransparent"}), 0);
        shader = {graph.add({"ShaderNodeMixShader", Json::object(), {{0, opacity}, {1, clear}, {2, shader}}}), 0};
    }
    graph.addEnd({"ShaderNodeOutputMaterial", Json::object(), {{"Surface", shader}}});
    addBufferOutputs(graph, printer, m_compiled.screen().buffers);
    return graph.print();
}

QString MaterialPrinter::vertexGroup(const CompiledMaterial& material, const Program& program, const QString& name) {
    Graph graph;
    HostVariables& variables = variablesOf(m_geometry, ShaderStage::Vertex, material.model);
    ProgramPrinter printer(m_geometry, graph, program, outsideOf(material.plan.bindings, variables));
    addOutputs(graph, printer.result("position"), socketOf(vec3Type, "Position", "From the camera."));
    addOutputs(graph, printer.has("overfill") ? printer.result("overfill") : Operand(),
               socketOf(floatType, "Overfill"));
    return m_geometry.add(name, {}, graph);
}

Json MaterialPrinter::material(const CompiledMaterial& material) {
    const MaterialPlan& plan = material.plan;
    const QString family = material.lookMaterial.isEmpty() ? "Celsmith" : material.lookMaterial;
    const MeshPass pass = passesOf(material, *m_compiled.plan).front();
    Json printed{{"name", plan.isBackdrop ? "Celsmith Ground" : family + ' ' + material.modelMaterial},
                 {"blends", pass.blends},
                 {"writesDepth", pass.writesDepth},
                 {"isTwoSided", plan.twoSided},
                 {"surface", surface(material, plan.surface, false)},
                 {"vertex", nullptr},
                 {"hull", nullptr}};
    if (!plan.surfaceVertex.isEmpty()) {
        printed["vertex"] = vertexGroup(material, plan.surfaceVertex, family + " movement");
    }
    if (!plan.hullVertex.isEmpty()) {
        const Look& look = m_compiled.look;
        const Node& hull = *look.activeSources({look.root(material.lookMaterial)->id, "hull"}).front();
        printed["hull"] = {{"surface", surface(material, plan.hullPixel, true)},
                           {"vertex", vertexGroup(material, plan.hullVertex, family + " hull")},
                           {"linesOpenEdges", hull.get<bool>("open_edges")}};
    }
    return printed;
}

Json MaterialPrinter::world() {
    const ScenePlan& plan = *m_compiled.plan;
    Graph graph;
    ProgramPrinter printer(m_shaders, graph, plan.background,
                           outsideOf(plan.backgroundBindings, variablesOf(m_shaders, ShaderStage::Background, 0)));
    // The artist's own materials are lit by the rig's ambient light, and not by the picture behind them.
    const Ambient ambient = ambientOf(m_compiled.look, SetGroup);
    const Wire color = graph.choose({graph.add({"ShaderNodeLightPath"}), "Is Camera Ray"}, printer.result("color").head,
                                    Wire(glm::dvec3((ambient.sky + ambient.ground) / 2.0f)));
    const Wire shader(graph.add({"ShaderNodeBackground", Json::object(), {{"Color", color}}}), 0);
    graph.addEnd({"ShaderNodeOutputAOV", {{"aov_name", "celsmith_open"}}, {{"Value", 1}}});
    graph.addEnd({"ShaderNodeOutputWorld", Json::object(), {{"Surface", shader}}});
    return graph.print();
}

} // namespace celsmith::blender
