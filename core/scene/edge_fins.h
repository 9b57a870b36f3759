#pragma once

#include "core/scene/scene.h"

namespace celsmith {

/// With triangles of no area added along its open edges. No surface shows on them, but their hull normals lie in the
/// sheet, so any host's hull spreads them into a line.
Mesh withEdgeFins(Mesh mesh);

} // namespace celsmith
