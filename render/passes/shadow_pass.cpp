#include "render/passes/shadow_pass.h"

#include <glm/gtc/matrix_transform.hpp>

namespace celsmith {
namespace {

bool casts(const CompiledScene& compiled, const Draw& draw) {
    return compiled.materials[draw.material].plan.castsShadow;
}

/// Of everything about the casters that the maps depend on.
size_t hashCasters(const BakedScene& baked) {
    const Pose& pose = baked.compiled.pose;
    size_t hash = qHashBits(pose.joints.data(), pose.joints.size() * sizeof(glm::mat4),
                            qHashRange(pose.shapes.begin(), pose.shapes.end()));
    for (const Draw& draw : baked.compiled.draws) {
        const MaterialPlan& plan = baked.compiled.materials[draw.material].plan;
        hash =
            qHashMulti(hash, draw.instance.mesh.get(), plan.castsShadow, baked.materials[draw.material].shadow.get());
        hash = qHashBits(&draw.instance.transform, sizeof(glm::mat4), hash);
        if (!plan.cutout.isEmpty()) {
            for (const Uniform& uniform : plan.bindings.uniforms) {
                hash = qHashBits(&uniform.value, sizeof(glm::vec4), hash);
            }
            for (const Sampler& sampler : plan.bindings.samplers) {
                hash = qHashMulti(hash, sampler.image.get(), sampler.repeats, sampler.isColor);
            }
        }
    }
    return hash;
}

} // namespace

ShadowPass::ShadowPass(Gpu& gpu, Quality quality)
    : m_gpu(gpu), m_quality(quality), m_drawer(gpu, mostShadowViews),
      m_lights(gpu.uniformBuffer(sizeof(glm::vec4) * (1 + 4 * mostLights + 5 * mostShadowViews))),
      m_comparison(gpu.rhi().newSampler(QRhiSampler::Linear, QRhiSampler::Linear, QRhiSampler::None,
                                        QRhiSampler::ClampToEdge, QRhiSampler::ClampToEdge)) {
    m_comparison->setTextureCompareOp(QRhiSampler::LessOrEqual);
    m_gpu.create(*m_comparison);
}

ShadowLayout ShadowPass::layOut(const CompiledScene& compiled, const std::vector<Light>& lights) const {
    Bounds casters;
    for (const Draw& draw : compiled.draws) {
        casters.add(casts(compiled, draw) ? draw.instance.bounds : Bounds());
    }
    return layOutShadows(lights, casters, m_quality);
}

bool ShadowPass::wouldDrawLargeMaps(const BakedScene& baked, const Camera& camera) const {
    const std::vector<ShadowView> views = layOut(baked.compiled, baked.compiled.lights(camera)).views;
    return views.size() == 1 && views.front().tile.width() > Draft &&
           (views != m_views || hashCasters(baked) != m_casterHash);
}

void ShadowPass::record(QRhiCommandBuffer& commands, const std::shared_ptr<const BakedScene>& baked,
                        const Camera& camera) {
    const std::vector<Light> lights = baked->compiled.lights(camera);
    const ShadowLayout layout = layOut(baked->compiled, lights);
    writeLights(lights, layout);

    const size_t casterHash = hashCasters(*baked);
    const QSize atlasSize(layout.atlasSize, layout.atlasSize);
    if (m_atlas.size == atlasSize && layout.views == m_views && casterHash == m_casterHash) {
        return;
    }
    if (m_atlas.size != atlasSize || (m_atlas.depth->format() == QRhiTexture::D16) != layout.fitsIn16Bits) {
        m_atlas = Target(m_gpu, atlasSize, {},
                         layout.fitsIn16Bits ? Target::Depth::ReadableIn16Bits : Target::Depth::Readable);
    }
    m_views = layout.views;
    m_casterHash = casterHash;
    drawMaps(commands, baked);
}

BindingList ShadowPass::bindings() const {
    constexpr auto stage = QRhiShaderResourceBinding::FragmentStage;
    return {QRhiShaderResourceBinding::uniformBuffer(LightBinding, stage, m_lights.get()),
            QRhiShaderResourceBinding::sampledTexture(ShadowBinding, stage, m_atlas.depth.get(), m_comparison.get())};
}

void ShadowPass::writeLights(const std::vector<Light>& lights, const ShadowLayout& layout) {
    const float texel = 1.0f / float(layout.atlasSize);
    const size_t lightSlots = std::max<size_t>(lights.size(), 2);
    const size_t viewSlots = std::max<size_t>(layout.views.size(), 2);
    std::vector<glm::vec4> block(1 + 4 * lightSlots + 5 * viewSlots);
    block[0].x = texel;
    const std::vector<int> firstViews = numberShadowViews(lights);
    for (size_t i = 0; i < lights.size(); ++i) {
        const Light& light = lights[i];
        block[1 + i] = {light.color.linear() * light.intensity,
                        light.castsShadow ? layout.views[size_t(firstViews[i])].texel() : 0};
        block[1 + lightSlots + i] = {light.position, light.range};
        block[1 + 2 * lightSlots + i] = {light.toLight, 0};
        block[1 + 3 * lightSlots + i] = {std::cos(light.halfAngle), light.coneSoftness, 0, 0};
    }
    for (size_t i = 0; i < layout.views.size(); ++i) {
        const auto& [toView, projection, tile] = layout.views[i];
        const float half = float(tile.width()) * texel / 2;
        const glm::vec2 centre = glm::vec2(tile.x(), tile.y()) * texel + half;
        const glm::mat4 toShadow =
            glm::scale(glm::translate(glm::mat4(1), {centre, 0.5f}), {half, -half, 0.5f}) * projection * toView;
        std::copy_n(&toShadow[0], 4, &block[1 + 4 * lightSlots + 4 * i]);
        block[1 + 4 * lightSlots + 4 * viewSlots + i] = {centre - half + 2 * texel, centre + half - 2 * texel};
    }
    m_gpu.uploads().updateDynamicBuffer(m_lights.get(), 0, quint32(block.size() * sizeof(glm::vec4)), block.data());
}

void ShadowPass::drawMaps(QRhiCommandBuffer& commands, const std::shared_ptr<const BakedScene>& baked) {
    const CompiledScene& compiled = baked->compiled;
    m_drawer.setScene(baked, {});
    for (size_t i = 0; i < m_views.size(); ++i) {
        const ShadowView& view = m_views[i];
        m_drawer.setView(i, {view.toView, m_gpu.clipCorrection() * view.projection, glm::inverse(view.toView)});
    }
    m_gpu.submitUploads(commands);
    m_gpu.beginStep(commands, "Shadows");
    m_drawer.beginPass(commands, m_atlas);
    for (size_t view = 0; view < m_views.size(); ++view) {
        for (size_t i = 0; i < compiled.draws.size(); ++i) {
            if (const auto& shaders = baked->materials[compiled.draws[i].material];
                casts(compiled, compiled.draws[i])) {
                m_drawer.draw(commands, m_atlas, m_views[view].tile, view, i, {shaders.shadowVertex, shaders.shadow});
            }
        }
    }
    commands.endPass();
    m_gpu.endStep(commands);
}

} // namespace celsmith
