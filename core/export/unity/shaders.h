#pragma once

#include "core/export/unity/package.h"

namespace celsmith::unity {

// Each of these adds a material and gives its path.

QString addSurfaceMaterial(Package& package, const Stage& stage, size_t draw);
QString addBackgroundMaterial(Package& package, const Stage& stage);
/// A pass for each of the chain's, and a last one that lays the picture over the camera's.
QString addScreenMaterial(Package& package, const Stage& stage);

} // namespace celsmith::unity
