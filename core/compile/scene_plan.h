#pragma once

#include "core/compile/compiled_scene.h"

namespace celsmith {

Result<ScenePlan> planScene(const Look& look, const Scene& scene, ImageCache& images, const QString& view, Floor floor);

/// The one that is wired to the output, or else a plain one.
const Node& backgroundOf(const Look& look);
/// The nodes of the screen chain that also change the background, in that view.
std::vector<const Node*> backgroundFilters(const Look& look, const QString& view);

} // namespace celsmith
