#pragma once

#include "core/look/look.h"

namespace celsmith {

// The looks from which the passes for compositing are rendered.

/// With no hulls, modelled outlines or line nodes.
Look withoutAnyLines(Look look);
Look withoutHighlights(Look look);
Look withoutCastShadows(Look look);
/// White where each material is in its lit tone, and black where it is in shade.
Look asLitMask(Look look);

} // namespace celsmith
