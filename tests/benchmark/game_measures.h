#pragma once

#include <QString>

namespace celsmith {

/// What a look costs in a small Godot game with four of that model.
void measureInAGame(const QString& model);

} // namespace celsmith
