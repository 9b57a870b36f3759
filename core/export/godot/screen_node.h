#pragma once

#include "core/export/common/request.h"

namespace celsmith::godot {

/// Adds the files that run the screen chain, if there is one, and gives its node for main.tscn. `links` gains what the
/// node refers to. `keyLight` is the path of the first light from the scene's root, or empty.
QString addScreen(const ExportRequest& request, const QString& keyLight, Export& made, QString& links);

} // namespace celsmith::godot
