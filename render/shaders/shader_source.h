#pragma once

#include "core/compile/plan.h"

namespace celsmith {

/// The GLSL of a file in shaders/passes with `program` printed into it.
///
/// `{{surface}}`, `{{each_light}}` and `{{resolve}}` take the program's phases, and `{{NAME}}` its results, each of
/// which also defines `HAS_NAME`. `{{declarations}}` takes the uniforms, the samplers from binding `firstSampler` on,
/// and every shading function that is called.
QString passSource(const QString& file, const Program& program, const Bindings& bindings, int firstSampler);

} // namespace celsmith
