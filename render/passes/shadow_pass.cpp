#include "render/passes/shadow_pass.h"

#include "render/shaders/shadow_details.h"

#include <glm/gtc/matrix_transform.hpp>

#include <bit>

namespace celsmith {
namespace {

/// The arrays of the block in shaders/passes/lights.glsl, in its order.
struct LightBlock {
    LightBlock(size_t lights, size_t views) {
        for (auto* array : {&colors, &positions, &directions, &shapes, &shadows}) {
            array->resize(std::max<size_t>(lights, 2));
        }
        toShadow.resize(views + mostShadowDetails);
        tiles.resize(toShadow.size());
    }

    std::vector<glm::vec4> joined() const {
        std::vector<glm::vec4> all{glm::vec4(atlasTexel, detailCount, 0, 0)};
        for (const auto* array : {&colors, &positions, &directions, &shapes, &shadows}) {
            all.append_range(*array);
        }
        for (const glm::mat4& matrix : toShadow) {
            all.insert(all.end(), {matrix[0], matrix[1], matrix[2], matrix[3]});
        }
        all.append_range(tiles);
        all.append_range(detailAreas);
        all.append_range(detailViews);
        return all;
    }

    float atlasTexel = 0;
    size_t detailCount = 0;
    std::vector<glm::vec4> colors, positions, directions, shapes, shadows;
    std::vector<glm::mat4> toShadow;
    std::vector<glm::vec4> tiles;
    std::array<glm::vec4, mostShadowDetails> detailAreas{}, detailViews{};
};

/// Whether all of a box lies past one side of a view.
bool isBeside(const Bounds& box, const glm::mat4& toClip) {
    glm::bvec4 isPast(true);
    for (const glm::vec3 corner : box.corners()) {
        const glm::vec4 clip = toClip * glm::vec4(corner, 1);
        isPast = isPast && glm::greaterThan(glm::vec4(clip.x, clip.y, -clip.x, -clip.y), glm::vec4(clip.w));
    }
    return glm::any(isPast);
}

} // namespace

ShadowPass::ShadowPass(Gpu& gpu, const SceneResources& scene, Quality quality)
    : m_gpu(gpu), m_scene(scene), m_quality(quality), m_drawer(gpu, scene, mostShadowViews + mostShadowDetails),
      m_lights(gpu.uniformBuffer(sizeof(glm::vec4) * LightBlock(mostLights, mostShadowViews).joined().size())),
      m_comparison(gpu.rhi().newSampler(QRhiSampler::Linear, QRhiSampler::Linear, QRhiSampler::None,
                                        QRhiSampler::ClampToEdge, QRhiSampler::ClampToEdge)) {
    m_comparison->setTextureCompareOp(QRhiSampler::LessOrEqual);
    m_gpu.create(*m_comparison);
}

const ShadowLayout& ShadowPass::layOut(const Camera& camera, QSize picture) {
    const CompiledScene& compiled = m_scene.baked().compiled;
    ShadowLayout layout =
        layOutShadows(compiled.lights(camera), compiled.posed->casters, compiled.posed->figures, m_quality);
    const bool isAsBefore = m_planned.posed.lock() == compiled.posed && m_planned.plain == layout;
    if (isAsBefore && (m_quality == Draft || (m_planned.camera == camera && m_planned.picture == picture))) {
        return m_planned.detailed;
    }
    m_planned = {compiled.posed, camera, picture, layout, {}};
    std::vector<Bounds> receivers;
    Bounds subject;
    for (const Draw& draw : compiled.draws()) {
        if (!draw.instance.bounds.isEmpty()) {
            receivers.push_back(draw.instance.bounds);
        }
        if (draw.instance.object >= 0 && compiled.scene->objects[size_t(draw.instance.object)].model == 0) {
            subject.add(draw.instance.bounds);
        }
    }
    const int size =
        std::clamp(int(std::bit_ceil(unsigned(std::max(picture.width(), picture.height())))) * 2, 512, int(Draft));
    layout.addDetails(m_quality == Fine   ? chooseShadowDetails(layout.views, {camera, picture, receivers}, size)
                      : subject.isEmpty() ? std::vector<ShadowDetail>()
                                          : shadowDetailsOf(layout.views, subject, Draft));
    return m_planned.detailed = layout;
}

size_t ShadowPass::hashOfCasters() const {
    const BakedScene& baked = m_scene.baked();
    size_t hash = baked.hashOfCasters;
    for (const size_t block : baked.plan->blocksOfCasters) {
        hash = qHashBits(baked.liveBlocks[block]->data(), baked.liveBlocks[block]->size() * sizeof(glm::vec4), hash);
    }
    return hash;
}

bool ShadowPass::wouldDrawLargeMaps(const Camera& camera, QSize picture) {
    const ShadowLayout& layout = layOut(camera, picture);
    const bool isLarge =
        !layout.details.empty() || (layout.views.size() == 1 && layout.views.front().tile.width() > Draft);
    return isLarge && (layout != m_drawn || hashOfCasters() != m_casterHash);
}

void ShadowPass::record(QRhiCommandBuffer& commands, const Camera& camera, QSize picture) {
    const CompiledScene& compiled = m_scene.baked().compiled;
    const ShadowLayout& layout = layOut(camera, picture);
    writeLights(placeLightsWithMuted(compiled.look, compiled.subject(), camera), layout);

    const size_t casterHash = hashOfCasters();
    const QSize atlasSize(layout.atlasSize, layout.atlasSize);
    if (m_atlas.size == atlasSize && layout == m_drawn && casterHash == m_casterHash) {
        return;
    }
    if (m_atlas.size != atlasSize || (m_atlas.depth->format() == QRhiTexture::D16) != layout.fitsIn16Bits) {
        m_atlas = Target(m_gpu, atlasSize, {},
                         layout.fitsIn16Bits ? Target::Depth::ReadableIn16Bits : Target::Depth::Readable);
    }
    m_drawn = layout;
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
        block.colors[i] = {light.color.linear() * (light.isMuted ? 0 : light.intensity), light.groups};
        block.positions[i] = {light.position, light.onlyTints};
        block.directions[i] = {light.toLight, 0};
        block.shapes[i] = {light.range, std::cos(light.halfAngle), light.coneSoftness, light.bands};
        block.shadows[i] = {-1, 0, 0, 0};
        if (light.castsShadow && !light.isMuted) {
            block.shadows[i] = {nextView, layout.views[nextView].texel(), light.shadowSoftness, 0};
            nextView += size_t(numberShadowViews({light}).back());
        }
    }
    const auto toTile = [texel](const QRect& tile) {
        const float half = float(tile.width()) * texel / 2;
        return glm::scale(glm::translate(glm::mat4(1), {glm::vec2(tile.x(), tile.y()) * texel + half, 0.5f}),
                          {half, -half, 0.5f});
    };
    // A square of a map's clip space, as its lowest and highest UV in the atlas.
    const auto areaIn = [&](const QRect& tile, glm::vec2 centre, float halfSide) {
        const glm::vec2 middle = toTile(tile) * glm::vec4(centre, 0, 1);
        const float half = halfSide * float(tile.width()) * texel / 2;
        return glm::vec4(middle - half, middle + half);
    };
    const std::vector<ShadowView> maps = layout.maps();
    for (size_t i = 0; i < maps.size(); ++i) {
        const size_t slot =
            i < layout.views.size() ? i : block.toShadow.size() - mostShadowDetails + (i - layout.views.size());
        block.toShadow[slot] = toTile(maps[i].tile) * maps[i].projection * maps[i].toView;
        block.tiles[slot] = areaIn(maps[i].tile, {0, 0}, 1 - 4 / float(maps[i].tile.width()));
    }
    // In a large set, depth is rounded by more than the texel of a close detail.
    const float rounding = m_scene.baked().compiled.posed->casters.radius() * 2e-5f;
    for (const ShadowDetail& detail : layout.details) {
        const ShadowView& view = layout.views[detail.view];
        const float inside = detail.halfSide * (1 - detailMarginInTexels / float(detail.tile.width()));
        block.detailAreas[block.detailCount] = areaIn(view.tile, detail.centre, inside);
        block.detailViews[block.detailCount++] = {detail.view, detail.of(view).texel(), rounding, 0};
    }
    const std::vector<glm::vec4> values = block.joined();
    m_gpu.uploads().updateDynamicBuffer(m_lights.get(), 0, quint32(values.size() * sizeof(glm::vec4)), values.data());
}

void ShadowPass::drawMaps(QRhiCommandBuffer& commands) {
    const BakedScene& baked = m_scene.baked();
    m_drawer.prepare({});
    const std::vector<ShadowView> maps = m_drawn.maps();
    for (size_t i = 0; i < maps.size(); ++i) {
        const ShadowView& view = maps[i];
        m_drawer.setView(i, {view.toView, m_gpu.clipCorrection() * view.projection, glm::inverse(view.toView)});
    }
    m_gpu.submitUploads(commands);
    m_gpu.beginStep(commands, "Shadows");
    commands.beginPass(m_atlas.target.get(), Qt::transparent, {1, 0});
    for (size_t view = 0; view < maps.size(); ++view) {
        const glm::mat4 toClip = maps[view].projection * maps[view].toView;
        for (size_t draw = 0; draw < baked.compiled.draws().size(); ++draw) {
            if (baked.compiled.materialOf(draw).plan.castsShadow &&
                !isBeside(baked.compiled.draws()[draw].instance.bounds, toClip)) {
                const BakedProgram& depth = baked.plan->materials[baked.compiled.draws()[draw].material].caster;
                m_drawer.draw(commands, m_atlas,
                              {draw, &depth, {.cull = MeshPass::Cull::None}, view, maps[view].tile, maps[view].tile});
            }
        }
    }
    commands.endPass();
    m_gpu.endStep(commands);
}

} // namespace celsmith
