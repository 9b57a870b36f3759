#pragma once

#include "core/compile/picking.h"

namespace celsmith {

/// The colours that one spot of a model should show.
struct WantedTones {
    Hit spot;
    std::optional<Color> lit;
    std::optional<Color> shade;
};

/// Sets the tint and the shade of each spot's material so that it shows those colours under the look's lights, before
/// the screen chain. Textures stay; Toon Bands that cannot give the shade become Shade Layers, in the variants too.
/// Gives the worst miss, in steps of 255: a black texel takes no tint, and no shade is darker than the ambient light.
Result<int> solveTones(Look& look, const std::shared_ptr<const Scene>& scene, const Camera& camera,
                       const std::vector<WantedTones>& wanted);

} // namespace celsmith
