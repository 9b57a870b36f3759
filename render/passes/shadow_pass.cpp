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

} // namespace

ShadowPass::ShadowPass(Gpu& gpu, const SceneResources& scene, Quality quality)
    : m_gpu(gpu), m_scene(scene), m_quality(quality),
      m_lights(gpu.uniformBuffer(sizeof(glm::vec4) * LightBlock(mostLights, mostShadowViews).joined().size())),
      m_comparison(gpu.rhi().newSampler(QRhiSampler::Linear, QRhiSampler::Linear, QRhiSampler::None,
                                        QRhiSampler::ClampToEdge, QRhiSampler::ClampToEdge)),
      m_atlas(gpu, scene) {
    m_comparison->setTextureCompareOp(QRhiSampler::LessOrEqual);
    m_gpu.create(*m_comparison);
}

const ShadowLayout& ShadowPass::layOut(const Camera& camera, QSize picture) {
    const CompiledScene& compiled = m_scene.baked().compiled;
    if (m_quality == Draft) {
        return m_planned.detailed = layOutDraft(compiled.lights(camera));
    }
    ShadowLayout layout =
        layOutShadows(compiled.lights(camera), compiled.posed->casters, compiled.posed->figures, Fine);
    if (m_planned.posed.lock() == compiled.posed && m_planned.plain == layout && m_planned.camera == camera &&
        m_planned.picture == picture) {
        return m_planned.detailed;
    }
    m_planned = {compiled.posed, camera, picture, layout, {}};
    std::vector<Bounds> receivers;
    for (const Draw& draw : compiled.draws()) {
        if (!draw.instance.bounds.isEmpty()) {
            receivers.push_back(draw.instance.bounds);
        }
    }
    const int size =
        std::clamp(int(std::bit_ceil(unsigned(std::max(picture.width(), picture.height())))) * 2, 512, int(Draft));
    layout.addDetails(chooseShadowDetails(layout.views, {camera, picture, receivers}, size));
    return m_planned.detailed = layout;
}

/// A subject in a set has room to move in before the maps do, so that the set's shadows can be kept.
ShadowLayout ShadowPass::layOutDraft(const std::vector<Light>& lights) {
    const PosedScene& posed = *m_scene.baked().compiled.posed;
    const Bounds& subject = posed.models.front();
    if (subject.isEmpty() || 2 * subject.radius() > posed.casters.radius()) {
        return layOutShadows(lights, posed.casters, posed.figures, Draft);
    }
    Bounds& room = m_roomOfSubject;
    if (glm::any(glm::lessThan(subject.low, room.low) || glm::greaterThan(subject.high, room.high)) ||
        room.radius() > 2 * subject.radius()) {
        const float slack = 0.2f * subject.radius();
        room = {subject.low - slack, subject.high + slack};
    }
    Bounds casters = posed.casters;
    Bounds figures = posed.figures;
    casters.add(room);
    figures.add(room);
    ShadowLayout layout = layOutShadows(lights, casters, figures, Draft);
    layout.addDetails(shadowDetailsOf(layout.views, room, Draft));
    return layout;
}

bool ShadowPass::wouldDrawLargeMaps(const Camera& camera, QSize picture) {
    const ShadowLayout& layout = layOut(camera, picture);
    const bool isLarge =
        !layout.details.empty() || (layout.views.size() == 1 && layout.views.front().tile.width() > Draft);
    return isLarge && !m_atlas.shows(layout);
}

void ShadowPass::record(QRhiCommandBuffer& commands, const Camera& camera, QSize picture) {
    const CompiledScene& compiled = m_scene.baked().compiled;
    const ShadowLayout& layout = layOut(camera, picture);
    writeLights(placeLightsWithMuted(compiled.look, compiled.subject(), camera), layout);
    m_atlas.record(commands, layout);
}

BindingList ShadowPass::bindings() const {
    constexpr auto stage = QRhiShaderResourceBinding::FragmentStage;
    return {QRhiShaderResourceBinding::uniformBuffer(LightBinding, stage, m_lights.get()),
            QRhiShaderResourceBinding::sampledTexture(ShadowBinding, stage, m_atlas.depths(), m_comparison.get())};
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

} // namespace celsmith
