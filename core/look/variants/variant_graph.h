#pragma once

#include "core/look/look.h"

namespace celsmith {

/// Turns the base's graph into the variant's. What the variant says of a node that has gone is passed over.
void applyVariant(Look& look, const Variant& variant);

/// The variant that turns `base` into `edited`. An override of `earlier` that still holds is kept even where the base
/// has come to agree with it, so that a slider which passes that value does not end it.
Variant variantBetween(const Look& base, const Look& edited, const Variant& earlier);

} // namespace celsmith
