#pragma once

#include "ui/controls/value_access.h"

#include <QWidget>

namespace celsmith {

/// The ramp with its stops, above the position, colour and softness of the chosen one.
QWidget* makeRampEditor(const ValueAccess& access);

} // namespace celsmith
