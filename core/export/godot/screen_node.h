#pragma once

#include "core/export/common/export.h"
#include "core/export/godot/syntax.h"

namespace celsmith::godot {

/// Adds the files of the screen chain, and gives its node for main.tscn; nothing if no variant has a chain.
QString addScreen(const VariantScenes& variants, const Camera& camera, Export& made, Links& links);

} // namespace celsmith::godot
