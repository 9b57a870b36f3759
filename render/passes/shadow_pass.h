#pragma once

#include "render/passes/mesh_drawer.h"
#include "render/shaders/shadow_layout.h"

namespace celsmith {

/// Keeps the lights' uniforms and shadow maps up to date. The maps are drawn only when a light or a caster changes.
class ShadowPass {
public:
    /// The side of the map of a light that casts shadows alone.
    enum Quality { Draft = 2048, Fine = 4096 };

    ShadowPass(Gpu& gpu, const SceneResources& scene, Quality quality);

    /// Whether `record` has maps to draw that a draft would make smaller.
    bool wouldDrawLargeMaps(const Camera& camera) const;

    void record(QRhiCommandBuffer& commands, const Camera& camera);
    /// The lights and the atlas, for the passes that shade. Valid until the next `record`.
    BindingList bindings() const;

private:
    ShadowLayout layOut(const Camera& camera) const;
    /// Of everything about the casters that the maps depend on.
    size_t hashOfCasters() const;
    void writeLights(const std::vector<Light>& lights, const ShadowLayout& layout);
    void drawMaps(QRhiCommandBuffer& commands);

    Gpu& m_gpu;
    const SceneResources& m_scene;
    Quality m_quality;
    MeshDrawer m_drawer;
    Owned<QRhiBuffer> m_lights;
    Owned<QRhiSampler> m_comparison;
    Target m_atlas;
    std::vector<ShadowView> m_views;
    size_t m_casterHash = 0;
};

} // namespace celsmith
