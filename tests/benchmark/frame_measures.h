#pragma once

#include <QString>

namespace celsmith {

/// Against Godot. The first model also gives the split view and the start.
void measureFrames(const QString& model, bool isFirst);
/// Against Godot: `character` plays its clip `Walking_A` in front of the set, under a still camera.
void measurePlaying(const QString& character, const QString& set);
/// Against Blender's EEVEE, on our export.
void measureTurntable(const QString& model);

} // namespace celsmith
