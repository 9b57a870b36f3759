#include "render/passes/shadow_pass.h"

#include <glm/gtc/matrix_transform.hpp>

namespace celsmith {
namespace {

/// The arrays of the block in shaders/passes/lights.glsl, in its order.
struct LightBlock {
    LightBlock(size_t lights, size_t views) {
        for (auto* array : {&colors, &positions, &directions, &shapes, &shadows}) {
            array->resize(std::max<size_t>(lights, 2));
        }
        toShadow.resize(std::max<size_t>(views, 2));
        tiles.resize(toShadow.size());
    }

    std::vector<glm::vec4> joined() const {
        std::vector<glm::vec4> all{glm::vec4(atlasTexel)};
        for (const auto* array : {&colors, &positions, &directions, &shapes, &shadows}) {
            all.append_range(*array);
        }
        for (const glm::mat4& matrix : toShadow) {
            all.insert(all.end(), {matrix[0], matrix[1], matrix[2], matrix[3]});
        }
        all.append_range(tiles);
        return all;
    }

    float atlasTexel = 0;
    std::vector<glm::vec4> colors, positions, directions, shapes, shadows;
    std::vector<glm::mat4> toShadow;
    std::vector<glm::vec4> tiles;
};

} // namespace

ShadowPass::ShadowPass(Gpu& gpu, const SceneResources& scene, Quality quality)
    : m_gpu(gpu), m_scene(scene), m_quality(quality), m_drawer(gpu, scene, mostShadowViews),
      m_lights(gpu.uniformBuffer(sizeof(glm::vec4) * LightBlock(mostLights, mostShadowViews).joined().size())),
      m_comparison(gpu.rhi().newSampler(QRhiSampler::Linear, QRhiSampler::Linear, QRhiSampler::None,
                                        QRhiSampler::ClampToEdge, QRhiSampler::ClampToEdge)) {
    m_comparison->setTextureCompareOp(QRhiSampler::LessOrEqual);
    m_gpu.create(*m_comparison);
}

ShadowLayout ShadowPass::layOut(const Camera& camera) const {
    const CompiledScene& compiled = m_scene.baked().compiled;
    return layOutShadows(compiled.lights(camera), compiled.posed->casters, m_quality);
}

size_t ShadowPass::hashOfCasters() const {
    const BakedScene& baked = m_scene.baked();
    size_t hash = baked.hashOfCasters;
    for (const size_t block : baked.plan->blocksOfCutouts) {
        hash = qHashBits(baked.liveBlocks[block]->data(), baked.liveBlocks[block]->size() * sizeof(glm::vec4), hash);
    }
    return hash;
}

bool ShadowPass::wouldDrawLargeMaps(const Camera& camera) const {
    const std::vector<ShadowView> views = layOut(camera).views;
    return views.size() == 1 && views.front().tile.width() > Draft &&
           (views != m_views || hashOfCasters() != m_casterHash);
}

void ShadowPass::record(QRhiCommandBuffer& commands, const Camera& camera) {
    const CompiledScene& compiled = m_scene.baked().compiled;
    const ShadowLayout layout = layOut(camera);
    writeLights(placeLightsWithMuted(compiled.look, compiled.scene->bounds, camera), layout);

    const size_t casterHash = hashOfCasters();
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
    drawMaps(commands);
}

BindingList ShadowPass::bindings() const {
    constexpr auto stage = QRhiShaderResourceBinding::FragmentStage;
    return {QRhiShaderResourceBinding::uniformBuffer(LightBinding, stage, m_lights.get()),
            QRhiShaderResourceBinding::sampledTexture(ShadowBinding, stage, m_atlas.depth.get(), m_comparison.get())};
}

void ShadowPass::writeLights(const std::vector<Light>& lights, const ShadowLayout& layout) {
    LightBlock block(lights.size(), size_t(numberShadowViews(lights).back()));
    const float texel = block.atlasTexel = 1.0f / float(layout.atlasSize);
    size_t nextView = 0;
    for (size_t i = 0; i < lights.size(); ++i) {
        const Light& light = lights[i];
        block.colors[i] = {light.color.linear() * (light.isMuted ? 0 : light.intensity), 0};
        block.positions[i] = {light.position, 0};
        block.directions[i] = {light.toLight, 0};
        block.shapes[i] = {light.range, std::cos(light.halfAngle), light.coneSoftness, 0};
        block.shadows[i] = {-1, 0, 0, 0};
        if (light.castsShadow && !light.isMuted) {
            block.shadows[i] = {nextView, layout.views[nextView].texel(), 0, 0};
            nextView += size_t(numberShadowViews({light}).back());
        }
    }
    for (size_t i = 0; i < layout.views.size(); ++i) {
        const auto& [toView, projection, tile] = layout.views[i];
        const float half = float(tile.width()) * texel / 2;
        const glm::vec2 centre = glm::vec2(tile.x(), tile.y()) * texel + half;
        block.toShadow[i] =
            glm::scale(glm::translate(glm::mat4(1), {centre, 0.5f}), {half, -half, 0.5f}) * projection * toView;
        block.tiles[i] = {centre - half + 2 * texel, centre + half - 2 * texel};
    }
    const std::vector<glm::vec4> values = block.joined();
    m_gpu.uploads().updateDynamicBuffer(m_lights.get(), 0, quint32(values.size() * sizeof(glm::vec4)), values.data());
}

void ShadowPass::drawMaps(QRhiCommandBuffer& commands) {
    const BakedScene& baked = m_scene.baked();
    m_drawer.prepare({});
    for (size_t i = 0; i < m_views.size(); ++i) {
        const ShadowView& view = m_views[i];
        m_drawer.setView(i, {view.toView, m_gpu.clipCorrection() * view.projection, glm::inverse(view.toView)});
    }
    m_gpu.submitUploads(commands);
    m_gpu.beginStep(commands, "Shadows");
    commands.beginPass(m_atlas.target.get(), Qt::transparent, {1, 0});
    for (size_t view = 0; view < m_views.size(); ++view) {
        for (size_t draw = 0; draw < baked.compiled.draws().size(); ++draw) {
            if (baked.compiled.materialOf(draw).plan.castsShadow) {
                const BakedProgram& depth = baked.plan->materials[baked.compiled.draws()[draw].material].depth;
                m_drawer.draw(
                    commands, m_atlas,
                    {draw, &depth, {.cull = MeshPass::Cull::None}, view, m_views[view].tile, m_views[view].tile});
            }
        }
    }
    commands.endPass();
    m_gpu.endStep(commands);
}

} // namespace celsmith
