#pragma once

#include "core/look/look.h"
#include "core/scene/scene.h"

namespace celsmith {

/// The clips that an export holds besides the subject's own: its motions and the built-in poses, if it uses any; and
/// `celsmith_shot`, which plays every model as the look does, if there are others that move or bones that are turned.
std::vector<Clip> clipsOfShot(const Look& look, const Scene& scene);

} // namespace celsmith
