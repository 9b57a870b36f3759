#pragma once

#include "core/shading/stage.h"

namespace celsmith::godot {

/// A shader's text, and those of the plan's bindings that it reads.
struct ShaderFile {
    QString source;
    Bindings bindings;
};

/// With `marksHair`, a shader tells the two passes below where hair is in front.
ShaderFile surfaceShader(const MaterialPlan& plan, bool marksHair);
ShaderFile hullShader(const MaterialPlan& plan, bool marksHair);
/// The two passes that show eyes through hair: every other surface's depth, and then the eyes again.
ShaderFile fringeDepthShader(const MaterialPlan& plan, const Stage& stage);
ShaderFile throughHairShader(const MaterialPlan& plan, const Stage& stage);

ShaderFile backgroundShader(const Stage& stage);

} // namespace celsmith::godot
