#pragma once

#include "core/compile/mesh_passes.h"

namespace celsmith::godot {

/// A shader's text, and those of the plan's bindings that it reads.
struct ShaderFile {
    QString source;
    Bindings bindings;
    bool followsHead = false;
};

ShaderFile meshShader(const CompiledMaterial& material, const MeshPass& pass, const CompiledScene& compiled);
ShaderFile backgroundShader(const CompiledScene& compiled);
/// What they all include.
QString rendererInclude();

} // namespace celsmith::godot
