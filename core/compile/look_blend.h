#pragma once

#include "core/look/look.h"

namespace celsmith {

/// The look that lies `amount` of the way from one to the other. Numbers, colours, ramps and bands pass evenly, angles
/// by the shorter way, and a light that only one has fades. All else is as in the nearer. It has no variants.
Look blendLooks(const Look& from, const Look& to, double amount);

} // namespace celsmith
