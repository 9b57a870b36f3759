#pragma once

#include "core/look/look.h"

namespace celsmith {

/// The palette colour that an input is linked to; empty if none.
QString swatchOf(const Look& look, const Node& node, const QString& port);

/// Changes a palette colour, and every input that is linked to it.
void setSwatch(Look& look, const QString& name, Color color);

/// Links an input to a palette colour, which takes the input's colour if it is new. An empty name unlinks it.
void linkSwatch(Look& look, const Socket& input, const QString& name);

/// Adds the palette colours that a node of `from` is linked to, and that `into` lacks.
void bringSwatches(const Node& node, const Look& from, Look& into);

/// The inputs keep their colour.
void removeSwatch(Look& look, const QString& name);

} // namespace celsmith
