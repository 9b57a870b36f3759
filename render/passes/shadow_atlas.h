#pragma once

#include "render/passes/mesh_drawer.h"
#include "render/passes/screen_pass.h"
#include "render/shaders/shadow_layout.h"

namespace celsmith {

/// The shadow maps of a layout, drawn only when it or a caster changes. While a few casters move among many that stand
/// still, the depths of the still ones are kept in a second atlas, and copied back from there.
class ShadowAtlas {
public:
    ShadowAtlas(Gpu& gpu, const SceneResources& scene);

    /// Whether `record` has nothing to draw.
    bool shows(const ShadowLayout& layout) const;
    void record(QRhiCommandBuffer& commands, const ShadowLayout& layout);
    QRhiTexture* depths() const { return m_atlas.depth.get(); }

private:
    enum class Casters { All, Still, Moving };

    /// Of the live values that the shadows depend on, by their block.
    std::map<size_t, size_t> hashBlocks() const;
    void findMovingCasters();
    bool isWorthKeepingStillCasters() const;
    void drawOverStillCasters(QRhiCommandBuffer& commands);
    void drawCasters(QRhiCommandBuffer& commands, const Target& target, Casters which);
    QRegion areaOfMovingCasters() const;

    Gpu& m_gpu;
    const SceneResources& m_scene;
    MeshDrawer m_drawer;
    Target m_atlas;

    // What the atlas shows.
    ShadowLayout m_layout;
    std::shared_ptr<const std::vector<size_t>> m_casterHashes;
    std::map<size_t, size_t> m_blockHashes;

    int m_planVersion = 0;
    std::vector<bool> m_hasMoved; ///< By draw, since the plan changed.
    Target m_still;
    Target m_overStill; ///< `m_atlas`, uncleared.
    bool m_isStillCurrent = false;
    QRegion m_unlikeStill; ///< Where the two atlases may differ.
    ScreenPass m_copy;
};

} // namespace celsmith
