#pragma once

#include "core/look/look.h"
#include "core/shading/binder.h"

namespace celsmith {

/// The buffers that surfaces can write, in the order of their slots. shaders/lib/buffers.glsl says what each holds.
const QStringList& surfaceBuffers();

struct ScreenPassPlan {
    QString target; ///< The sampler by which later passes read it.
    int shrink = 1;
    bool isExact = false;
    bool sumsRows = true;
    float reachInPixels = 0; ///< Of its node.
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
};

struct Stage;
/// For the draws of `stage`, in one of the views of core/look/views.h.
ScreenPlan planScreen(const Stage& stage, const QString& view);

} // namespace celsmith
