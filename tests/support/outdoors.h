#pragma once

#include "tests/support/shot.h"

namespace celsmith {

/// The sample in the meadow under the open sky, some seconds in, with no cast shadows.
Shot sampleInTheMeadow(QSize size);

/// The sample, coloured by its place, the time and an image with no UVs, and inked with a brush that lies off its fill.
Shot placedAndBrushed(QSize size);

/// Gives the shot's one material a Line Style whose width is painted with these strokes.
void paintInkWidth(Shot& shot, const Strokes& strokes);

} // namespace celsmith
