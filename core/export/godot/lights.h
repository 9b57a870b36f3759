#pragma once

#include "core/export/common/variant_scenes.h"

namespace celsmith::godot {

/// The nodes of main.tscn for the lights of all variants.
QString lightNodes(const VariantScenes& variants, const Camera& camera);
/// The properties of its environment that give plain materials the ambient light of the set.
QString ambientLines(const VariantScenes& variants);
/// From the root of that scene; empty without lights.
QString pathOfKeyLight(const CompiledScene& compiled);

/// The render layers for the meshes of a group; 0 if no light chooses among groups, so that they can be left alone.
unsigned layersOf(LightGroup group, const VariantScenes& variants);

} // namespace celsmith::godot
