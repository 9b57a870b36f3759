#pragma once

#include "ui/tasks/preset_store.h"

#include <QMenuBar>

namespace celsmith {

/// Offers every command of the menus, every node of the look, every kind of node and every preset, by name.
void searchCommands(QMenuBar& menus, Document& document, const PresetStore& store);

} // namespace celsmith
