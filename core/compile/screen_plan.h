#pragma once

#include "core/compile/binder.h"
#include "core/look/look.h"

namespace celsmith {

/// The buffers that surfaces can write, in the order of their slots. shaders/lib/buffers.glsl says what each holds.
const QStringList& surfaceBuffers();

struct ScreenPassPlan {
    QString target; ///< The sampler by which later passes read it.
    int shrink = 1;
    bool isExact = false;
    bool sumsRows = true;
    float reachInPixels = 0; ///< Of its node.
    bool isNearModel = false;
    /// Result: `color`, of `pixel`. For a sum, also `term`, `reach` and `axis`.
    Program program;
    Bindings bindings;

    bool isSum() const { return program.results.contains("term"); }
};

/// The screen chain as passes. Nodes that work pixel by pixel share the last one, which gives the picture.
struct ScreenPlan {
    std::vector<ScreenPassPlan> passes;
    QStringList buffers{"scene"}; ///< Those of `surfaceBuffers` that are read.
    bool readsMappedNormals = false;
    float reachInPixels = 0;
    float readsRadii = 0; ///< How far from a pixel the passes look besides, in model radii.

    /// The expression that a surface's or a hull's program writes to the geometry buffer as its normal.
    QString bufferNormal(const Program& program) const {
        return readsMappedNormals ? program.results.value("normal", "mesh_normal") : "mesh_normal";
    }
};

struct CompiledScene;
/// For the draws of `compiled`, in one of the views of core/look/views.h.
ScreenPlan planScreen(const CompiledScene& compiled, const QString& view);

/// One node with no shrunk buffers, for an engine that must work out each pass on the spot.
ScreenPlan planOnTheSpot(const CompiledScene& compiled, const Node& node);

} // namespace celsmith
