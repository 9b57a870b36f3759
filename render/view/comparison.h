#pragma once

#include "render/view/progressive_view.h"

namespace celsmith {

/// How two pictures share one.
struct Split {
    enum Mode { Across, Down, Beside, Difference };

    Mode mode = Across;
    double place = 0.5; ///< Of the wipe, as a fraction of the picture.

    bool operator==(const Split&) const = default;
};

/// In the order of the modes.
const QStringList& splitModeNames();

struct Sides {
    std::shared_ptr<const BakedScene> after;
    std::shared_ptr<const BakedScene> before; ///< On the left or the top. Null shows `after` alone.
};

/// One picture, or two under a split. Each side keeps its own, so moving the wipe draws no geometry.
class Comparison {
public:
    explicit Comparison(Gpu& gpu)
        : m_gpu(gpu), m_pictures{ProgressiveView(gpu), ProgressiveView(gpu)}, m_difference(gpu) {}

    void aim(const Sides& sides, const Camera& camera, const Crop& crop, const Split& split);
    /// Of the side that has fewer.
    int sampleCount() const;
    /// Goes to the side that has fewer. With `drafts`, a first sample covers only what the split shows.
    void addSample(QRhiCommandBuffer& commands, int total, bool smoothLines, bool drafts);
    void display(QRhiCommandBuffer& commands, QRhiRenderTarget& target, const DisplayOptions& options);

    const ProgressiveView& after() const { return m_pictures.front(); }

private:
    void lay(QRhiCommandBuffer& commands, QRhiRenderTarget& target, const DisplayOptions& options,
             const std::vector<size_t>& sides);

    Gpu& m_gpu;
    std::array<ProgressiveView, 2> m_pictures;
    std::vector<QRect> m_shown; ///< For each side in use, its part of the tile.
    bool m_showsDifference = false;
    std::array<Target, 2> m_finished;
    ScreenPass m_difference;
};

} // namespace celsmith
