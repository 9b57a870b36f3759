#pragma once

#include "core/export/common/export.h"
#include "core/export/common/pictures.h"

namespace celsmith {

/// Runs a script in Blender, with no window and none of the user's settings. Gives what it printed.
Result<QString> runBlenderScript(const QString& script, const QStringList& arguments, const Progress& progress = {});

/// Builds each export as a new scene, in one Blender, and renders it at one sample.
Result<std::vector<Pictures>> renderInBlender(const std::vector<Export>& exports, bool wantsBare,
                                              const Progress& progress = {});

} // namespace celsmith
