#pragma once

#include "core/export/godot/runner.h"
#include "tests/support/shot.h"

namespace celsmith {

Export exportOf(const Shot& shot, const QString& target = "godot");

/// How well an engine's picture of a shot agrees with ours.
struct Parity {
    Parity(const Shot& shot, const Pictures& theirs, const QString& label = {});

    bool passes(double leastColor = 0.97) const { return color >= leastColor && lines >= 0.95; }

    double color; ///< Of the pixels covered in either, the share within 4/255.
    double lines; ///< The lesser share of either's line pixels that lie within a pixel of the other's; 1 with no lines.
};

/// The sample under every material node that no built-in look has, with a masked screen chain and a background image.
Shot otherNodesShot();

/// An export, and what it should show in a game that plays its clip, and brings a sun and an object of its own.
struct GameCase {
    Shot exported;
    Shot
        expected; ///< Half way through the clip, under a sun from +X, behind a red square of side 0.6 at (0.5, 0.5, 2).
};
GameCase gameCase();

struct ParityCase {
    QString label;
    Shot shot;
    double leastColor; ///< 0 for a picture that is only reported.
};

/// Rows of every built-in look on every test model.
void addParityRows();
/// For the current row: at rest with no cast shadows, then posed and turned with them. Occlusion and bloom are
/// bypassed, and a look that has them gets a third case with them on.
std::vector<ParityCase> parityCases();

} // namespace celsmith
