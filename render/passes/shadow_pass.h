#pragma once

#include "render/passes/shadow_atlas.h"

namespace celsmith {

/// Lays out the shadow maps for the lights and the camera, and keeps them and the lights' uniforms up to date.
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
    ShadowLayout layOutDraft(const std::vector<Light>& lights);
    void writeLights(const std::vector<Light>& lights, const ShadowLayout& layout);

    Gpu& m_gpu;
    const SceneResources& m_scene;
    Quality m_quality;
    Owned<QRhiBuffer> m_lights;
    Owned<QRhiSampler> m_comparison;
    ShadowAtlas m_atlas;
    /// The last layout, and what its details were chosen for.
    struct {
        std::weak_ptr<const PosedScene> posed;
        Camera camera;
        QSize picture;
        ShadowLayout plain;
        ShadowLayout detailed;
    } m_planned;
    Bounds m_roomOfSubject;
};

} // namespace celsmith
