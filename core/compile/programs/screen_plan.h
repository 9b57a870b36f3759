#pragma once

#include "core/compile/plan.h"
#include "core/look/look.h"

namespace celsmith {

struct ScreenPassPlan {
    QString target; ///< The sampler by which later passes read it.
    int shrink = 1;
    bool isExact = false;
    bool sumsRows = true;
    bool isNearModel = false;
    ValueSource reachInPixels; ///< Of its node.
    /// Result: `color`, of `pixel`. For a sum, also `term`, `reach` and `axis`.
    Program program;
    Bindings bindings;

    bool isSum() const { return program.results.contains("term"); }
};

/// The screen chain as passes. Nodes that work pixel by pixel share the last one, which gives the picture.
struct ScreenPlan {
    std::vector<ScreenPassPlan> passes;
    QStringList buffers; ///< Those of the contract's that are read, and always its first, in the order of their slots.
    /// For each node: how far past the model it can mark, and how far from a pixel it looks besides.
    std::vector<ValueSource> reachesInPixels;
    std::vector<ValueSource> reachesInRadii;
};

/// The nodes of the screen chain that are not bypassed.
std::vector<const Node*> activeChain(const Look& look);
bool readsMappedNormals(const Look& look);
/// The input in which a screen node lists the parts of its mask, or null.
const Port* maskInputOf(const Node& node);

/// In one of the views of core/look/views.h.
ScreenPlan planScreen(const Look& look, const QString& view);

/// For the whole frame of a game. The host gives `behind_buffer`, and the constants `game_fog_color`, `_curve` and
/// `_span`; see shaders/lib/game.glsl. The last pass gives the finished, opaque picture.
ScreenPlan planScreenInGame(const Look& look);
/// Whether that plan expects the game's fog to have been taken out of the scene buffer.
bool putsBackGameFog(const Look& look);

/// How far a node reaches, by its descriptor: in pixels on the screen, or in metres for a sway.
float reachOf(const Node& node);

} // namespace celsmith
