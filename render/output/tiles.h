#pragma once

#include "render/output/review.h"

namespace celsmith {

inline constexpr int tileSide = 160;
/// The inputs of the subject's setup that its tiles show.
inline constexpr std::array tileSetupPorts{"scale", "up_axis", "turn", "shells", "shell_color"};

/// A small picture of a look's materials.
RenderJob ballJob(const Look& look, int side);

/// A preset's picture in the library: a material or an outline on a ball, and any other on the subject as it is set up.
RenderJob tileJob(const Look& preset, const std::shared_ptr<const Scene>& subject, const Node& setup);

/// Within resources/tiles, which holds each built-in preset's tile for the sample.
QString builtInTileName(const Preset& preset);

} // namespace celsmith
