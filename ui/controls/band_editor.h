#pragma once

#include "ui/controls/value_access.h"

#include <QWidget>

namespace celsmith {

/// Thresholds over a live histogram of the light in the picture, with a button that fits them to it.
/// The value is either bands or one number.
QWidget* makeBandEditor(const ValueAccess& access);

} // namespace celsmith
