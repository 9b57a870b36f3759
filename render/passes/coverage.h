#pragma once

#include "core/compile/compiled_scene.h"

#include <QRect>

namespace celsmith {

/// The part of a picture that a texture holds. It may reach past the picture.
struct Crop {
    QSize whole;
    QRect tile;

    static Crop of(QSize size) { return {size, {{}, size}}; }
    /// The picture's own rectangle, in the tile's pixels.
    QRect picture() const { return {-tile.topLeft(), whole}; }
    bool operator==(const Crop&) const = default;
};

/// The rectangles of a tile that the draws can mark. Draws outside the picture are skipped, and passes over the screen
/// keep within them.
class Coverage {
public:
    /// Projects the draws again only if they or the camera have moved.
    void update(const CompiledScene& compiled, Reach reach, const Camera& camera, const Crop& crop);

    // With lines and glow.
    QRect ofDraw(size_t draw) const { return widened(m_ofDraws[draw]); }
    QRect all() const { return widened(m_all); }
    /// Leaves out the ground.
    QRect model() const { return widened(m_model); }

private:
    void project(const PosedScene& posed);
    QRect widened(const QRect& area) const;

    std::weak_ptr<const PosedScene> m_posed;
    Camera m_camera;
    Crop m_crop;
    float m_metres = 0;
    int m_margin = 0;
    std::vector<QRect> m_ofDraws;
    QRect m_all;
    QRect m_model;
};

} // namespace celsmith
