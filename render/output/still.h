#pragma once

#include "core/export/common/request.h"
#include "render/gpu/device.h"
#include "render/view/comparison.h"

namespace celsmith {

inline constexpr int largestStillSide = 16384;
inline constexpr int mostSamples = 1024;

struct StillOptions {
    QSize size{1920, 1080};
    int samples = restingSamples;
    bool smoothEdges = false; ///< As the viewport does in motion.
    bool transparent = false;
    QString view = "final"; ///< `before`, `split`, or a view of core/look/views.h.
    Split split;
    std::optional<Look> before; ///< By default, the model as imported.
    int largestTile = 4096;
    Floor floor = Floor::Whole;
    bool hasSixteenBits = false;

    /// Over nothing, a floor would be a disc round the feet.
    void makeTransparent(bool keepsShadow) {
        transparent = true;
        floor = keepsShadow ? Floor::ShadowOnly : Floor::None;
    }
};

/// A part of a large picture, and the wider part that must be drawn to get it.
struct Tile {
    QRect kept;
    QRect drawn;
};

/// For one of several equal parts of a task.
Progress partOf(const Progress& whole, size_t part, size_t parts);

/// Renders with no window, through the same passes as the viewport.
class StillRenderer {
public:
    explicit StillRenderer(Device& device);

    Result<> prepare(const Look& look, const std::shared_ptr<const Scene>& scene, const StillOptions& options);
    /// Takes an edit of the look that was prepared, and does only the work that follows from it. Likewise of the
    /// look that it is compared with, if `before` is given.
    Result<> update(const Look& look, const std::optional<Look>& before = {});
    /// Does all that `render` would before it records any drawing, so that the two can be timed apart.
    /// `render` must come next, since it sends the uploads.
    void aim(const Camera& camera);
    /// Renders what was prepared: in tiles, if it is large.
    Result<QImage> picture(const Camera& camera, const Progress& progress = {});
    /// Renders it in one piece and leaves it on the device, which it waits for.
    Result<> render(const Camera& camera);
    /// Draws a few pixels with the shaders of `sides`. The driver keeps what it compiled for them on disk, where any
    /// other device finds it. Takes the place of what was prepared.
    Result<> rehearse(const Sides& sides);
    /// The last picture rendered.
    Result<QImage> read();
    /// One of `compiled().screen().buffers`, as floats.
    Result<QImage> readBuffer(const QString& name);

    const CompiledScene& compiled() const { return m_sides.after->compiled; }
    Gpu& gpu() { return m_gpu; }
    ShaderCache& shaders() { return m_shaders; }

    // For what renders several pictures in step.
    const StillOptions& options() const { return m_options; }
    const Sides& sides() const { return m_sides; }
    ImageCache& images() { return m_images; }
    Result<std::vector<Tile>> tiles(const Camera& camera, int largestSide) const;
    Result<> inFrame(const std::function<void(QRhiCommandBuffer&)>& record);
    Result<QImage> read(QRhiTexture* texture);

private:
    Result<> render(const Camera& camera, const Crop& crop, const Progress& progress);
    Result<> bakeSides(const Look& look, const std::function<Result<SharedBake>(const Look&, const SharedBake&)>& bake);
    int overlap(const Camera& camera) const;
    QImage::Format format() const;

    Gpu m_gpu;
    ImageCache m_images;
    ShaderCache m_shaders;
    StillOptions m_options;
    Sides m_sides;
    Comparison m_comparison;
    Target m_target;
};

/// For an export, through `renderer`.
Painter painterOf(StillRenderer& renderer);

} // namespace celsmith
