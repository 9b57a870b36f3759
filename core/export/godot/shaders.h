#pragma once

#include "core/compile/stage.h"

namespace celsmith::godot {

/// A shader's text, and those of the plan's bindings that it reads.
struct ShaderFile {
    QString source;
    Bindings bindings;
};

ShaderFile surfaceShader(const StagedMaterial& material, const Stage& stage);
ShaderFile hullShader(const StagedMaterial& material, const Stage& stage);
/// The two passes that show eyes through hair: every other surface's depth, and then the eyes again.
ShaderFile fringeDepthShader(const MaterialPlan& plan, const Stage& stage);
ShaderFile throughHairShader(const MaterialPlan& plan, const Stage& stage);

ShaderFile backgroundShader(const Stage& stage);

} // namespace celsmith::godot
