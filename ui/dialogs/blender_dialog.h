#pragma once

#include "ui/tasks/files.h"

namespace celsmith {

/// Sets which Blender is used, and hands out the extension for it.
void showBlenderDialog(Files& files, QWidget* window);

} // namespace celsmith
