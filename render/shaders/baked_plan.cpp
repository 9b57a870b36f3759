#include "render/shaders/baked_plan.h"

namespace celsmith {
namespace {

class PlanBaker {
public:
    PlanBaker(const CompiledScene& compiled, ShaderCache& shaders)
        : m_compiled(compiled), m_shaders(shaders), m_lights(placeLightsWithMuted(compiled.look, {}, {})) {}

    Result<BakedPlan> bake() {
        m_baked.readsDepthBehind = std::ranges::any_of(m_compiled.materials(), [](const CompiledMaterial& it) {
            return it.plan.alphaMode == AlphaMode::Blend && it.plan.readsDepthBehind();
        });
        std::ranges::for_each(m_compiled.materials(), std::bind_front(&PlanBaker::addMaterial, this));
        for (const ScreenPassPlan& pass : m_compiled.screen().passes) {
            m_baked.chain.push_back(link("chain" + pass.program.key(), pass.bindings,
                                         [&] { return chainSource(pass.program, pass.bindings); }));
        }
        const ScenePlan& plan = *m_compiled.plan;
        m_baked.display = link("display" + plan.background.key(), plan.backgroundBindings,
                               [&] { return displaySource(plan.background, plan.backgroundBindings); });
        m_baked.accumulate = link("accumulate", {}, [] { return plainSource("accumulate.frag"); });
        m_baked.difference = link("difference", {}, [] { return plainSource("difference.frag"); });
        m_baked.copyDepth = link("copy depth", {}, [] { return plainSource("copy_depth.frag"); });
        return m_shaders.bakeRequested().transform([this] { return std::move(m_baked); });
    }

private:
    void addMaterial(const CompiledMaterial& material) {
        const MaterialPlan& plan = material.plan;
        const auto linkMesh = [&](const Program& vertex, const Program& pixel, MeshSetting setting) {
            setting.deforms = m_compiled.scene->deforms();
            return link(setting.key() + vertex.key() + '|' + pixel.key(), plan.bindings,
                        [&] { return meshSource(vertex, pixel, plan.bindings, setting); });
        };
        const QStringList& buffers = m_compiled.screen().buffers;
        BakedPlan::Material& made = m_baked.materials.emplace_back();
        made.surface = linkMesh(plan.surfaceVertex, plan.surface,
                                {.buffers = buffers,
                                 .takesShadows = plan.takesShadows,
                                 .takesOwnShadow = plan.takesOwnShadow,
                                 .lights = m_lights});
        made.depth = linkMesh(plan.surfaceVertex, plan.cutout, {});
        made.caster = plan.isFlattened ? linkMesh(plan.casterVertex, plan.cutout, {}) : made.depth;
        if (m_baked.readsDepthBehind && plan.alphaMode != AlphaMode::Blend) {
            made.geometry = linkMesh(plan.surfaceVertex, plan.surface, {.buffers = {"geometry"}});
        }
        if (!plan.hullVertex.isEmpty()) {
            made.hull = linkMesh(plan.hullVertex, plan.hullPixel,
                                 {.buffers = buffers,
                                  .takesShadows = false,
                                  .lights = plan.hullPixel.sums.empty() ? decltype(m_lights)() : m_lights});
        }
        made.passes = passesOf(material, *m_compiled.plan);
        if (made.caster.liveBlock) {
            m_baked.blocksOfCasters.insert(*made.caster.liveBlock);
        }
    }

    BakedProgram link(QString key, const Bindings& bindings, const std::function<ProgramSource()>& write) {
        QHash<QString, const ValueSource*> sources;
        for (const Uniform& uniform : bindings.uniforms) {
            sources.insert(uniform.name, &uniform.source);
            key += uniform.source.read ? 'l' : 'c';
        }
        const LinkedShaders linked = m_shaders.request(key, write);
        BakedProgram program{linked.vertex, linked.fragment, linked.compute};
        for (const QString& name : linked.constants) {
            program.constants.push_back(sources[name]->constant);
        }
        for (const QString& name : linked.samplers) {
            program.samplers.push_back(*std::ranges::find(bindings.samplers, name, &Sampler::name));
        }
        if (!linked.liveValues.isEmpty()) {
            program.liveBlock = liveBlockOf(linked.liveValues, sources);
        }
        return program;
    }

    size_t liveBlockOf(const QStringList& names, const QHash<QString, const ValueSource*>& sources) {
        QString key;
        std::ranges::for_each(names, [&](const QString& name) { key += sources[name]->key + ' '; });
        if (!m_blocks.contains(key)) {
            m_blocks[key] = m_baked.liveBlocks.size();
            auto& block = m_baked.liveBlocks.emplace_back();
            std::ranges::for_each(names, [&](const QString& name) { block.push_back(*sources[name]); });
        }
        return m_blocks[key];
    }

    const CompiledScene& m_compiled;
    ShaderCache& m_shaders;
    std::vector<Light> m_lights;
    BakedPlan m_baked;
    QHash<QString, size_t> m_blocks;
};

} // namespace

Result<BakedPlan> bakePlan(const CompiledScene& compiled, ShaderCache& shaders) {
    return PlanBaker(compiled, shaders).bake();
}

} // namespace celsmith
