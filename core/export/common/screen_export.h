#pragma once

#include "core/base/json.h"
#include "core/compile/compiled_scene.h"

namespace celsmith {

/// The screen chain in the form that the engines' scripts run. Its GLSL is in resources/export/screen_pass.glsl.
struct ScreenExport {
    explicit ScreenExport(const CompiledScene& compiled, const Camera& camera);

    /// Each pass's functions, by the name of its target. They lack a `main`, and the declarations of `frame`, `values`
    /// and their samplers.
    QMap<QString, QString> sources;
    /// `buffers`, `passes`, `tables`, and what the passes need to know of the model.
    Json plan;
    std::vector<Uniform> values;
};

/// The functions of one pass, down to `passResult(pixel)`, after `defines`.
QString screenPassSource(const ScreenPassPlan& pass, const QString& defines);

/// The statements of `passResult`, which read `centre`.
QString screenPassBody(const ScreenPassPlan& pass);

/// The floats of a table that the draws use.
std::vector<float> tableNumbers(const CompiledScene& compiled, const Image& table);

} // namespace celsmith
