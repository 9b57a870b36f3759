#pragma once

#include "core/export/unity/package.h"

namespace celsmith::unity {

// Each of these adds a material and gives its path.

QString addSurfaceMaterial(Package& package, const CompiledScene& compiled, size_t draw);
QString addBackgroundMaterial(Package& package, const CompiledScene& compiled);
/// A pass for each of the chain's, and a last one that lays the picture over the camera's.
QString addScreenMaterial(Package& package, const CompiledScene& compiled);

} // namespace celsmith::unity
