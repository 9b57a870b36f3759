#pragma once

#include "core/scene/camera.h"
#include "render/shaders/patches.h"

#include <QRegion>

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

/// The pixels of a tile that the draws can mark, lines and glow included. Passes over the screen skip the rest.
struct Coverage {
    Coverage() = default;
    Coverage(const CompiledScene& compiled, const Patches& patches, const Camera& camera, const Crop& crop);

    std::vector<QRect> ofDraws;
    QRect box;
    /// In whole blocks. `model` leaves out the ground.
    QRegion all;
    QRegion model;
};

} // namespace celsmith
