#include "render/passes/shadow_atlas.h"

namespace celsmith {
namespace {

/// The texels of a map that a box can mark.
QRect texelsOf(const Bounds& box, const ShadowView& map) {
    const glm::mat4 toClip = map.projection * map.toView;
    glm::bvec4 isPast(true);
    bool reachesBehind = false;
    Bounds area;
    for (const glm::vec3 corner : box.corners()) {
        const glm::vec4 clip = toClip * glm::vec4(corner, 1);
        isPast = isPast && glm::greaterThan(glm::vec4(clip.x, clip.y, -clip.x, -clip.y), glm::vec4(clip.w));
        reachesBehind |= clip.w <= 0;
        const glm::vec2 place = glm::clamp(glm::vec2(clip.x, -clip.y) / std::max(clip.w, 1e-20f), -1.0f, 1.0f);
        area.add(glm::vec3((place + 1.0f) * 0.5f * float(map.tile.width()), 0));
    }
    const QRect texels(QPoint(int(area.low.x) - 1, int(area.low.y) - 1),
                       QPoint(int(area.high.x) + 1, int(area.high.y) + 1));
    return glm::any(isPast) ? QRect() : reachesBehind ? map.tile : texels.translated(map.tile.topLeft()) & map.tile;
}

/// Wind takes a surface past its bounds.
QRect texelsOfDraw(const BakedScene& baked, size_t draw, const ShadowView& map) {
    const Bounds& bounds = baked.compiled.draws()[draw].instance.bounds;
    return baked.compiled.materialOf(draw).plan.castsShadow && !bounds.isEmpty()
               ? texelsOf({bounds.low - baked.reach.metres, bounds.high + baked.reach.metres}, map)
               : QRect();
}

Target atlasFor(Gpu& gpu, const ShadowLayout& layout) {
    return {gpu,
            {layout.atlasSize, layout.atlasSize},
            {},
            layout.fitsIn16Bits ? Target::Depth::ReadableIn16Bits : Target::Depth::Readable};
}

} // namespace

ShadowAtlas::ShadowAtlas(Gpu& gpu, const SceneResources& scene)
    : m_gpu(gpu), m_scene(scene), m_drawer(gpu, scene, mostShadowViews + mostShadowDetails),
      m_copy(gpu, ScreenPass::Output::Depth) {}

std::map<size_t, size_t> ShadowAtlas::hashBlocks() const {
    const BakedScene& baked = m_scene.baked();
    std::map<size_t, size_t> hashes;
    for (const size_t block : baked.plan->blocksOfCasters) {
        hashes[block] = qHashBits(baked.liveBlocks[block]->data(), baked.liveBlocks[block]->size() * sizeof(glm::vec4));
    }
    return hashes;
}

bool ShadowAtlas::shows(const ShadowLayout& layout) const {
    const auto& casters = m_scene.baked().casterHashes;
    return m_casterHashes && layout == m_layout && (casters == m_casterHashes || *casters == *m_casterHashes) &&
           hashBlocks() == m_blockHashes;
}

void ShadowAtlas::record(QRhiCommandBuffer& commands, const ShadowLayout& layout) {
    if (shows(layout)) {
        return;
    }
    const bool isLaidOutAsBefore = m_casterHashes && layout == m_layout;
    const bool needsNewAtlas =
        !m_atlas.target || layout.atlasSize != m_layout.atlasSize || layout.fitsIn16Bits != m_layout.fitsIn16Bits;
    m_layout = layout;
    findMovingCasters();
    if (needsNewAtlas) {
        m_still = {};
        m_overStill = {};
        m_atlas = atlasFor(m_gpu, layout);
    }

    m_drawer.prepare({});
    const std::vector<ShadowView> maps = layout.maps();
    for (size_t i = 0; i < maps.size(); ++i) {
        const ShadowView& view = maps[i];
        m_drawer.setView(i, {view.toView, m_gpu.clipCorrection() * view.projection, glm::inverse(view.toView)});
    }
    m_gpu.submitUploads(commands);
    if (isLaidOutAsBefore && isWorthKeepingStillCasters()) {
        drawOverStillCasters(commands);
        return;
    }
    m_isStillCurrent = false;
    m_gpu.beginStep(commands, "Shadows");
    commands.beginPass(m_atlas.target.get(), Qt::transparent, {1, 0});
    drawCasters(commands, m_atlas, Casters::All);
    commands.endPass();
    m_gpu.endStep(commands);
}

void ShadowAtlas::findMovingCasters() {
    const BakedScene& baked = m_scene.baked();
    const auto before = std::exchange(m_casterHashes, baked.casterHashes);
    auto blocksBefore = std::exchange(m_blockHashes, hashBlocks());
    if (std::exchange(m_planVersion, m_scene.planVersion()) != m_scene.planVersion()) {
        m_hasMoved.assign(m_casterHashes->size(), false);
        m_isStillCurrent = false;
        return;
    }
    for (size_t draw = 0; draw < m_hasMoved.size(); ++draw) {
        const auto& block = baked.plan->materials[baked.compiled.draws()[draw].material].caster.liveBlock;
        if (!m_hasMoved[draw] &&
            ((*before)[draw] != (*m_casterHashes)[draw] || (block && blocksBefore[*block] != m_blockHashes[*block]))) {
            m_hasMoved[draw] = true;
            m_isStillCurrent = false;
        }
    }
}

bool ShadowAtlas::isWorthKeepingStillCasters() const {
    constexpr int largestSecondAtlas = 4096;
    constexpr size_t fewestCorners = 30'000;
    const CompiledScene& compiled = m_scene.baked().compiled;
    size_t corners = 0;
    for (size_t draw = 0; draw < m_hasMoved.size(); ++draw) {
        const bool counts = !m_hasMoved[draw] && compiled.materialOf(draw).plan.castsShadow;
        corners += counts ? compiled.draws()[draw].instance.mesh->indices.size() : 0;
    }
    return m_layout.atlasSize <= largestSecondAtlas && corners >= fewestCorners &&
           std::ranges::contains(m_hasMoved, true);
}

void ShadowAtlas::drawOverStillCasters(QRhiCommandBuffer& commands) {
    if (!m_still.target) {
        m_still = atlasFor(m_gpu, m_layout);
        m_overStill = Target::keepingDepthOf(m_gpu, m_atlas);
    }
    if (!std::exchange(m_isStillCurrent, true)) {
        m_gpu.beginStep(commands, "Still shadows");
        commands.beginPass(m_still.target.get(), Qt::transparent, {1, 0});
        drawCasters(commands, m_still, Casters::Still);
        commands.endPass();
        m_gpu.endStep(commands);
        m_unlikeStill = {};
        std::ranges::for_each(m_layout.maps(), [&](const ShadowView& map) { m_unlikeStill += map.tile; });
    }
    const BakedProgram& copy = m_scene.baked().plan->copyDepth;
    const auto depths =
        QRhiShaderResourceBinding::sampledTexture(FirstTextureBinding, QRhiShaderResourceBinding::FragmentStage,
                                                  m_still.depth.get(), m_gpu.sampler(QRhiSampler::Nearest));
    m_gpu.beginStep(commands, "Moving shadows");
    commands.beginPass(m_overStill.target.get(), Qt::transparent, {1, 0});
    m_copy.draw(commands, *m_overStill.target, copy.vertex, copy.fragment, {depths},
                std::exchange(m_unlikeStill, areaOfMovingCasters()));
    drawCasters(commands, m_overStill, Casters::Moving);
    commands.endPass();
    m_gpu.endStep(commands);
}

void ShadowAtlas::drawCasters(QRhiCommandBuffer& commands, const Target& target, Casters which) {
    const BakedScene& baked = m_scene.baked();
    const std::vector<ShadowView> maps = m_layout.maps();
    for (size_t view = 0; view < maps.size(); ++view) {
        for (size_t draw = 0; draw < m_hasMoved.size(); ++draw) {
            const bool isWanted = which == Casters::All || m_hasMoved[draw] == (which == Casters::Moving);
            if (isWanted && !texelsOfDraw(baked, draw, maps[view]).isEmpty()) {
                const BakedProgram& depth = baked.plan->materials[baked.compiled.draws()[draw].material].caster;
                m_drawer.draw(commands, target,
                              {draw, &depth, {.cull = MeshPass::Cull::None}, view, maps[view].tile, maps[view].tile});
            }
        }
    }
}

QRegion ShadowAtlas::areaOfMovingCasters() const {
    QRegion area;
    for (const ShadowView& map : m_layout.maps()) {
        QRect marked;
        for (size_t draw = 0; draw < m_hasMoved.size(); ++draw) {
            marked |= m_hasMoved[draw] ? texelsOfDraw(m_scene.baked(), draw, map) : QRect();
        }
        area += marked;
    }
    return area;
}

} // namespace celsmith
