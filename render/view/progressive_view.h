#pragma once

#include "render/passes/screen_chain.h"
#include "render/passes/screen_pass.h"
#include "render/passes/shadow_pass.h"
#include "render/passes/surface_pass.h"

namespace celsmith {

inline constexpr int restingSamples = 16;

struct DisplayOptions {
    bool smoothEdges = false; ///< The cheap filter, until enough samples have come in.
    bool transparent = false;
    bool bottomRowFirst = false;
    /// The last sample alone, in premultiplied linear light that is not clipped at white.
    bool isLinearSample = false;
};

/// One look seen by one camera. The first sample is at the pixel's centre; each further one refines the picture.
class ProgressiveView {
public:
    explicit ProgressiveView(Gpu& gpu);

    /// Starts again if anything differs from the last call, and does all the work that follows from the difference.
    void aim(const std::shared_ptr<const BakedScene>& baked, const Camera& camera, const Crop& crop);
    /// Renders the next of `total` samples. At most once a frame.
    /// With `draft`, a first sample may be good only within that part of the tile; the next call then draws it again.
    void addSample(QRhiCommandBuffer& commands, int total, bool smoothLines = true, const QRect& draft = {});
    int sampleCount() const { return m_samples; }

    /// One of the surface buffers, or `picture`, as of the last sample; or null if the look does not read it.
    QRhiTexture* buffer(const QString& name) const;
    const CompiledScene& compiled() const { return m_baked->compiled; }
    const BakedScene& baked() const { return *m_baked; }

    /// Call before the pass in which `display` is recorded.
    void prepareDisplay(const DisplayOptions& options, bool backgroundIsCleared, const QRect& shown);
    /// Lays the picture over its background in sRGB.
    void display(QRhiCommandBuffer& commands, QRhiRenderTarget& target);

private:
    ViewUniforms viewUniforms(glm::vec2 samplePlace) const;

    QRect drawnArea() const;
    /// For a draft, the pass with small maps, if the large ones would have to be drawn again.
    ShadowPass& shadowsFor(bool mayDraft);
    void accumulate(QRhiCommandBuffer& commands, float weight);

    Gpu& m_gpu;
    std::shared_ptr<const BakedScene> m_baked;
    Camera m_camera;
    Crop m_crop;
    QSize m_size; ///< Of the tile.
    int m_samples = 0;
    bool m_isDraft = false;
    Coverage m_coverage;
    QRect m_surfaceArea; ///< Where the surface buffers hold for the present camera and materials.

    SceneResources m_scene;
    ShadowPass m_shadows;
    ShadowPass m_draftShadows; ///< Smaller maps, while a light or a caster moves.
    SurfacePass m_surfaces;
    ScreenChain m_chain;
    QRhiTexture* m_latest = nullptr; ///< The last sample, finished.
    ScreenPass m_restart;
    ScreenPass m_accumulate;
    ScreenPass m_display;
    Target m_average;
    /// What is covered, and then what shows only the background.
    struct DisplayPart {
        Owned<QRhiBuffer> uniforms;
        BindingList bindings;
        QRegion area;
    };
    std::array<DisplayPart, 2> m_displayParts;
};

} // namespace celsmith
