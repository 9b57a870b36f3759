#pragma once

#include "core/compile/compiled_scene.h"

namespace celsmith::unreal {

// Each of these is the code of a Custom material expression. That is the body of one function, so the shading
// functions stand in a struct. Its inputs are the bindings that it names, and those that apply_look.py wires.

/// Gives `result` and the opacity, under the key light.
QString pixelCode(const Program& program, const QString& result);
/// Gives a hull's world position offset.
QString hullOffsetCode(const Program& program);
/// Gives the picture after one screen node. `draws` has the draw that each stencil value stands for, from 1.
QString screenCode(const ScreenPlan& plan, const CompiledScene& compiled, const std::vector<size_t>& draws);

QString fromTemplate(const QString& file, const QMap<QString, QString>& values = {});

} // namespace celsmith::unreal
