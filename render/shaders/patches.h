#pragma once

#include "core/compile/compiled_scene.h"

namespace celsmith {

/// Boxes that hold all of a compiled scene's triangles between them, more tightly than the draws' own bounds do.
struct Patches {
    Patches() = default;
    explicit Patches(const CompiledScene& compiled);

    std::vector<Bounds> model;
    std::vector<Bounds> ground;
};

} // namespace celsmith
