#pragma once

#include "render/passes/mesh_drawer.h"
#include "render/shaders/shadow_layout.h"

namespace celsmith {

/// Keeps the lights' uniforms and shadow maps up to date. The maps are drawn only when a light or a caster changes.
class ShadowPass {
public:
    /// The side of the map of a light that casts shadows alone.
    enum Quality { Draft = 2048, Fine = 4096 };

    ShadowPass(Gpu& gpu, Quality quality);

    /// Whether `record` has maps to draw that a draft would make smaller.
    bool wouldDrawLargeMaps(const BakedScene& baked, const Camera& camera) const;

    void record(QRhiCommandBuffer& commands, const std::shared_ptr<const BakedScene>& baked, const Camera& camera);
    /// The lights and the atlas, for the passes that shade. Valid until the next `record`.
    BindingList bindings() const;

private:
    ShadowLayout layOut(const CompiledScene& compiled, const std::vector<Light>& lights) const;
    void writeLights(const std::vector<Light>& lights, const ShadowLayout& layout);
    void drawMaps(QRhiCommandBuffer& commands, const std::shared_ptr<const BakedScene>& baked);

    Gpu& m_gpu;
    Quality m_quality;
    MeshDrawer m_drawer;
    Owned<QRhiBuffer> m_lights;
    Owned<QRhiSampler> m_comparison;
    Target m_atlas;
    std::vector<ShadowView> m_views;
    size_t m_casterHash = 0;
};

} // namespace celsmith
