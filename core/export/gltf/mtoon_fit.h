#pragma once

#include "core/compile/stage.h"

namespace celsmith {

/// The model's material, with the MToon that comes nearest to how the look shades it; or as it is, where the look does
/// not shade it in tones.
ModelMaterial fitMToon(const Stage& stage, const StagedMaterial& staged);

} // namespace celsmith
