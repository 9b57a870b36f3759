#pragma once

#include "core/compile/mesh_passes.h"

namespace celsmith::godot {

/// A shader's text, and those of the plan's bindings that it reads.
struct ShaderFile {
    QString source;
    Bindings bindings;
};

ShaderFile meshShader(const CompiledMaterial& material, const MeshPass& pass, const CompiledScene& compiled);
ShaderFile backgroundShader(const CompiledScene& compiled);

} // namespace celsmith::godot
