#pragma once

#include "core/compile/compiled_scene.h"

namespace celsmith {

/// One of the times that a mesh is drawn into the picture. Every host takes its order and state from here.
struct MeshPass {
    /// Behind hair, all else is drawn again nearer the eye: first as depth, and then the eyes, blended. So eyes pass
    /// the fringe but not their own lids.
    enum class Kind { Surface, Hull, FringeDepth, ThroughHair };
    enum class Cull { None, Front, Back };
    /// The stencil is 1 where hair is in front.
    enum class Stencil { Ignore, Clear, Mark, WhereMarked };

    Kind kind = Kind::Surface;
    int order = 0; ///< Among blended passes, lower ones come first. The ground comes before opaque ones too.
    Cull cull = Cull::Back;
    bool blends = false;
    bool writesDepth = true;
    bool writesColor = true;
    Stencil stencil = Stencil::Ignore;

    bool isBehindHair() const { return stencil == Stencil::WhereMarked; }
    auto operator<=>(const MeshPass&) const = default;
};

/// In the order of their kinds.
std::vector<MeshPass> passesOf(const CompiledMaterial& material, const ScenePlan& scene);

} // namespace celsmith
