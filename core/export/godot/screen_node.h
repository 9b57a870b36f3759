#pragma once

#include "core/export/godot/resources.h"

namespace celsmith::godot {

/// Adds screen.tscn and its files, if any variant has a screen chain.
void addScreen(const VariantScenes& variants, const Camera& camera, Resources& resources, Export& made);

} // namespace celsmith::godot
