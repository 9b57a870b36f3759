#pragma once

#include "core/compile/compiled_scene.h"

namespace celsmith::godot {

/// A shader's text, and those of the plan's bindings that it reads.
struct ShaderFile {
    QString source;
    Bindings bindings;
};

ShaderFile surfaceShader(const CompiledMaterial& material, const CompiledScene& compiled);
ShaderFile hullShader(const CompiledMaterial& material, const CompiledScene& compiled);
/// The two passes that show eyes through hair: every other surface's depth, and then the eyes again.
ShaderFile fringeDepthShader(const MaterialPlan& plan, const CompiledScene& compiled);
ShaderFile throughHairShader(const MaterialPlan& plan, const CompiledScene& compiled);

ShaderFile backgroundShader(const CompiledScene& compiled);

} // namespace celsmith::godot
