#pragma once

#include <QString>

namespace celsmith {

/// Writes a GLB of that many balls, each with a mesh of its own of `segments`² triangles. Gives its path.
QString writeHeavyScene(int objects, int materials, unsigned segments);

} // namespace celsmith
