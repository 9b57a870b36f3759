#pragma once

#include "core/nodes/marks.h"

namespace celsmith {

/// The cube round all that a shadow shape can cover. Its map holds places within this, from -1 to 1.
struct ShapeSpace {
    explicit ShapeSpace(const ShapeKeys& keys);

    glm::dvec3 centre{0};
    double halfSide = 1;
};

/// With places and lengths in that space, and directions of length 1.
ShapeKeys inShapeSpace(ShapeKeys keys);

/// The shape under a light from that direction, as the shader blends it. There must be a key.
ShapeKey shapeUnder(const ShapeKeys& keys, glm::dvec3 toLight);

} // namespace celsmith
