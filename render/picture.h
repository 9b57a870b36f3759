#pragma once

#include "render/screen_chain.h"
#include "render/screen_pass.h"
#include "render/shadow_pass.h"
#include "render/surface_pass.h"

namespace celsmith {

inline constexpr int restingSamples = 16;

struct DisplayOptions {
    bool smoothEdges = false; ///< The cheap filter, until enough samples have come in.
    bool transparent = false;
    bool bottomRowFirst = false;
};

/// One look seen by one camera. The first sample is at the pixel's centre; each further one refines the picture.
class Picture {
public:
    explicit Picture(Gpu& gpu);

    /// Starts again if anything differs from the last call.
    void aim(const std::shared_ptr<const BakedStage>& baked, const Camera& camera, QSize size);
    /// Renders the next of `total` samples. At most once a frame.
    void addSample(QRhiCommandBuffer& commands, int total, bool smoothLines = true);
    int sampleCount() const { return m_samples; }

    /// One of the stage's surface buffers, as of the last sample; or null if the look does not read it.
    QRhiTexture* buffer(const QString& name) const;
    const Stage& stage() const { return m_baked->stage; }

    /// Call before the pass in which `display` is recorded.
    void prepareDisplay(const DisplayOptions& options, bool backgroundIsCleared);
    /// Lays the picture over its background in sRGB, between two columns of `target`.
    void display(QRhiCommandBuffer& commands, QRhiRenderTarget& target, int left, int right);

private:
    ViewUniforms viewUniforms(glm::vec2 samplePlace) const;
    QRect coveredArea() const;
    QRect drawnArea() const;
    void accumulate(QRhiCommandBuffer& commands, float weight);

    Gpu& m_gpu;
    std::shared_ptr<const BakedStage> m_baked;
    Camera m_camera;
    QSize m_size;
    int m_samples = 0;

    ShadowPass m_shadows;
    SurfacePass m_surfaces;
    ScreenChain m_chain;
    QRhiTexture* m_latest = nullptr; ///< The last sample, finished.
    ScreenPass m_restart;
    ScreenPass m_accumulate;
    ScreenPass m_display;
    Target m_average;
    Owned<QRhiBuffer> m_displayUniforms;
    Owned<QRhiBuffer> m_backgroundValues;
    BindingList m_displayBindings;
    QRect m_displayArea;
};

/// Shows `after`, with `before` (if given) left of `divider`, a fraction of the width.
void displayPictures(QRhiCommandBuffer& commands, QRhiRenderTarget& target, Gpu& gpu, Picture& after, Picture* before,
                     double divider, const DisplayOptions& options);

} // namespace celsmith
