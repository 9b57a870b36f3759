#pragma once

#include "core/nodes/value.h"

namespace celsmith {

/// The light on each surface pixel of a picture, in rising order.
using LightLevels = std::vector<float>;

/// The level that this share of the pixels does not exceed. `levels` must not be empty.
double levelAtShare(const LightLevels& levels, double share);
/// The threshold that best parts the levels into a dark and a bright group.
double fitThreshold(const LightLevels& levels);
/// Spreads the thresholds evenly over the levels, with the highest just clear of them. Gains stay.
Bands fitBands(Bands bands, const LightLevels& levels);

} // namespace celsmith
