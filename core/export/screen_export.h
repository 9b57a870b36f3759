#pragma once

#include "core/json.h"
#include "core/shading/stage.h"

namespace celsmith {

/// The screen chain in the form that the engines' scripts run. Its GLSL is in resources/export/screen_pass.glsl.
struct ScreenExport {
    explicit ScreenExport(const Stage& stage, const Camera& camera);

    /// Each pass's functions, by the name of its target. They lack a `main`, and the declarations of `frame`, `values`
    /// and their samplers.
    QMap<QString, QString> sources;
    /// `buffers`, `passes`, `tables`, and what the passes need to know of the model.
    Json plan;
    std::vector<Uniform> values;
};

/// Whether each draw needs a material of its own, to write its id.
bool needsDrawIds(const Stage& stage);

} // namespace celsmith
