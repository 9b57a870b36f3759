#pragma once

#include <QWidget>

namespace celsmith {

/// Lists the mouse and the keys, in a window that can stay open.
void showControlsHelp(QWidget* window);

} // namespace celsmith
