#pragma once

#include "core/export/common/export.h"
#include "core/export/common/pictures.h"

namespace celsmith {

/// The program that CELSMITH_GODOT or the setting `godot` names, or else `godot` on the path; empty if there is none.
QString godotProgram();

/// As `--rendering-method` takes them. The first is the default.
const QStringList& godotRenderers();

/// Runs Godot to its end. An error in its log is a failure. Gives what it printed.
Result<QString> runGodot(const QStringList& arguments, const Progress& progress = {});

/// Puts each export in a folder of one passing project, and captures them in real Godot, which needs a display.
Result<std::vector<Pictures>> renderInGodot(const std::vector<Export>& exports, const Progress& progress = {},
                                            const QString& renderer = {});

} // namespace celsmith
