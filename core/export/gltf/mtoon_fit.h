#pragma once

#include "core/compile/compiled_scene.h"

namespace celsmith {

/// The model's material, with the MToon that comes nearest to how the look shades it; or as it is, where the look does
/// not shade it in tones.
ModelMaterial fitMToon(const CompiledScene& compiled, const CompiledMaterial& shaded);

} // namespace celsmith
