#pragma once

#include "ui/preset_store.h"

#include <QMenuBar>

namespace celsmith {

/// Offers every command of the menus, every preset and every node of the look, by name.
void searchCommands(QMenuBar& menus, Document& document, const PresetStore& store);

} // namespace celsmith
