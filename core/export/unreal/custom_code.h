#pragma once

#include "core/compile/compiled_scene.h"

namespace celsmith::unreal {

/// The code of a Custom material expression. That is the body of one function, so the shading functions stand in a
/// struct. Its inputs are these bindings, and those that celsmith_materials.py wires.
struct CustomCode {
    QString text;
    Bindings inputs;
};

/// Gives the opacity, and the colour under the key light; or the base colour, for the engine to light.
CustomCode pixelCode(const Program& program, const Bindings& bindings, bool isEngineLit = false);
/// Gives a hull's world position offset.
CustomCode hullOffsetCode(const Program& program, const Bindings& bindings);
/// Gives the picture after one screen node. `draws` has the draw that each stencil value stands for, from 1.
/// `shared` has the uniforms that the host's frame constants read.
CustomCode screenCode(const ScreenPlan& plan, const CompiledScene& compiled, const std::vector<size_t>& draws,
                      const Bindings& shared);

QString fromTemplate(const QString& file, const QMap<QString, QString>& values = {});

} // namespace celsmith::unreal
