#pragma once

#include "core/export/common/export.h"

#include <QImage>

namespace celsmith {

/// One renderer's picture as it is, and with its lines off. The pixels that differ are its lines.
struct Pictures {
    QImage lined;
    QImage bare;
};

/// The program that CELSMITH_GODOT or the setting `godot` names, or else `godot` on the path; empty if there is none.
QString godotProgram();

/// Puts each export in a folder of one passing project, and captures them in real Godot, which needs a display.
Result<std::vector<Pictures>> renderInGodot(const std::vector<Export>& exports, const Progress& progress = {});

} // namespace celsmith
