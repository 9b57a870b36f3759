#pragma once

#include "render/device.h"
#include "render/picture.h"

namespace celsmith {

inline constexpr int largestStillSide = 8192;
inline constexpr int mostSamples = 1024;

struct StillOptions {
    QSize size{1920, 1080};
    int samples = restingSamples;
    bool smoothEdges = false; ///< As the viewport does in motion.
    bool transparent = false;
    QString view = "final"; ///< `before`, `split`, or a view of core/look/views.h.
};

/// Renders with no window, through the same passes as the viewport.
class StillRenderer {
public:
    explicit StillRenderer(Device& device);

    Result<> prepare(const Look& look, const std::shared_ptr<const Scene>& scene, const StillOptions& options);
    /// Renders what was prepared, and waits for the device.
    Result<> render(const Camera& camera);
    /// The last picture rendered.
    Result<QImage> read();
    /// One of `stage().screen.buffers`, as floats.
    Result<QImage> readBuffer(const QString& name);

    const Stage& stage() const { return m_stages.back()->stage; }
    const ShaderCache& shaders() const { return m_shaders; }

private:
    Result<QImage> read(QRhiTexture* texture);
    Result<> inFrame(const std::function<void(QRhiCommandBuffer&)>& record);

    Gpu m_gpu;
    ImageCache m_images;
    ShaderCache m_shaders;
    StillOptions m_options;
    std::vector<std::shared_ptr<const BakedStage>> m_stages; ///< From left to right.
    std::array<Picture, 2> m_pictures;
    Target m_target;
};

} // namespace celsmith
