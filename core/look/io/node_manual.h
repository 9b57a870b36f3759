#pragma once

#include "core/look/presets/library.h"

namespace celsmith {

/// Such as `0 to 1`, or a choice's names.
QString acceptedValues(const Port& port);
QString valueText(const Port& port, const Value& value);

/// The manual's page on nodes, in Markdown.
QString nodeReference();

/// The smallest built-in preset that uses the node; null for one that has no look of its own.
const Preset* exampleOf(const NodeType& type);
QString examplePicturePath(const NodeType& type);

} // namespace celsmith
