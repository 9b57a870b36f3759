#pragma once

#include <QString>

namespace celsmith {

/// The program that CELSMITH_BLENDER or the setting `blender` names, or else `blender` on the path; empty if there is
/// none.
QString blenderProgram();

} // namespace celsmith
