#pragma once

#include "core/export/common/export.h"
#include "tests/support/shot.h"

namespace celsmith {

Export exportOf(const Shot& shot, const QString& target = "godot");

/// Gives a Godot export a last node that runs that script.
void addGodotScript(Export& made, const QByteArray& script);

/// The sample under every material node that no built-in look has, with a masked screen chain and a background image.
Shot otherNodesShot();

/// An export, and what it should show in a game that plays its clip, and brings a sun and an object of its own.
struct GameCase {
    Shot exported;
    Shot
        expected; ///< Half way through the clip, under a sun from +X, behind a red square of side 0.6 at (0.5, 0.5, 2).
};
GameCase gameCase();

} // namespace celsmith
