#pragma once

#include "core/compile/stage.h"

namespace celsmith {

/// Boxes that hold all of a stage's triangles between them, more tightly than the draws' own bounds do.
struct Patches {
    Patches() = default;
    explicit Patches(const Stage& stage);

    std::vector<Bounds> model;
    std::vector<Bounds> ground;
};

} // namespace celsmith
