#pragma once

#include "core/shading/stage.h"

namespace celsmith::godot {

/// A shader's text, and those of the plan's bindings that it reads.
struct ShaderFile {
    QString source;
    Bindings bindings;
};

ShaderFile surfaceShader(const MaterialPlan& plan);
ShaderFile hullShader(const MaterialPlan& plan);
ShaderFile backgroundShader(const Stage& stage);

} // namespace celsmith::godot
