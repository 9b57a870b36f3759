#pragma once

#include "core/compile/host/shader_writer.h"

namespace celsmith::godot {

/// Gives `writer` the slots that carry once-a-pixel values into `light()` and `resolve()`, which Godot does not do by
/// itself. `program` must outlive it.
void keepValuesForLight(ShaderWriter& writer, const Program& program, bool hasBuffers);

} // namespace celsmith::godot
