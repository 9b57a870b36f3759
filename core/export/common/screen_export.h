#pragma once

#include "core/base/json.h"
#include "core/compile/compiled_scene.h"
#include "core/compile/host/shader_writer.h"

namespace celsmith {

/// The screen chain as the engines' scripts take it: `buffers`, `passes`, `tables`, and what the passes need to know of
/// the model. `focus` is the point that the camera looks at, which stays with the model.
Json describeScreen(const CompiledScene& compiled, const ScreenPlan& screen, const Camera& camera);

/// Whether the chain reads the base or the light buffer, which engines draw together.
bool readsBaseOrLight(const ScreenPlan& screen);

/// Those of all passes, each once.
std::vector<Uniform> screenUniforms(const ScreenPlan& plan);

/// The body of a function of `centre` that gives a pass's result there.
QString screenPassBody(ShaderWriter& writer);

/// `form` for each constant of the host, with its name for `%1` and its expression for `%2`.
QString listFrameConstants(const Host& host, const QString& form);

/// The floats of a table that the draws use.
std::vector<float> tableNumbers(const CompiledScene& compiled, const Sampler& table);

} // namespace celsmith
