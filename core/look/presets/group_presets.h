#pragma once

#include "core/look/look.h"

namespace celsmith {

// A group's file holds one node that stands for it, with the values that it was saved with, and its graph.

/// Null in a preset of another kind.
const Node* groupOfPreset(const Look& preset);
/// Whether it is applied to a material.
bool isOfSurface(const Look& preset);

/// `id` is a node that stands for the group.
Look extractGroupPreset(const Look& look, const QString& id);
/// Adds it with no wires, and gives its id.
QString addGroupPreset(Look& look, const Look& preset, const QString& canvas, QPoint position);
/// Adds it to the screen chain, or last before the Surface node of `material`.
void applyGroupPreset(Look& look, const Look& preset, const QString& material);

} // namespace celsmith
