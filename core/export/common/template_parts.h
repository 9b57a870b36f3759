#pragma once

#include "core/compile/compiled_scene.h"

namespace celsmith {

/// What an engine's shader template is filled in from: the statements of each phase, and every result, with a neutral
/// value for each that the program lacks.
QMap<QString, QString> templateParts(const Program& program, const ScreenPlan& screen = {});

/// Among blended materials, lower ones are drawn first.
int blendPriority(const MaterialPlan& plan);

/// The name of its shaders, and that of the material itself; both safe in a file name.
QString familyName(const CompiledMaterial& material);
QString materialName(const CompiledMaterial& material);

} // namespace celsmith
