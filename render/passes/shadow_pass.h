#pragma once

#include "render/passes/mesh_drawer.h"
#include "render/shaders/shadow_layout.h"

namespace celsmith {

/// Keeps the lights' uniforms and shadow maps up to date. The maps are drawn only when a light or a caster changes,
/// or the part of them that the camera needs in detail.
class ShadowPass {
public:
    /// The side of the map of a light that casts shadows alone.
    enum Quality { Draft = 2048, Fine = 4096 };

    ShadowPass(Gpu& gpu, const SceneResources& scene, Quality quality);

    /// Whether `record` has maps to draw that a draft would make smaller.
    bool wouldDrawLargeMaps(const Camera& camera, QSize picture);

    /// `picture` is the whole of it, so that all its tiles get the same maps.
    void record(QRhiCommandBuffer& commands, const Camera& camera, QSize picture);
    /// The lights and the atlas, for the passes that shade. Valid until the next `record`.
    BindingList bindings() const;

private:
    const ShadowLayout& layOut(const Camera& camera, QSize picture);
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
    /// The last layout, and what its details were chosen for.
    struct {
        std::weak_ptr<const PosedScene> posed;
        Camera camera;
        QSize picture;
        ShadowLayout plain;
        ShadowLayout detailed;
    } m_planned;
    ShadowLayout m_drawn;
    size_t m_casterHash = 0;
};

} // namespace celsmith
