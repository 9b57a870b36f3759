#pragma once

#include "tests/support/shot.h"

namespace celsmith {

/// A straight stroke at full strength.
Stroke strokeFrom(glm::dvec3 from, glm::dvec3 to, double radius, Stroke::Effect effect = Stroke::Add);

/// The sample, waving, with every kind of paint and a keyed shape on it.
Shot paintedSample(QSize size);

} // namespace celsmith
