#pragma once

#include "ui/controls/value_access.h"

#include <QWidget>

namespace celsmith {

/// Resets a value, links it to the palette, or overrides it for one part.
void offerValueMenu(const ValueAccess& access, QWidget* host, QPoint screenPoint);

} // namespace celsmith
