#pragma once

#include "core/look/catalog.h"

namespace celsmith {

/// Such as `0 to 1`, or a choice's names.
QString acceptedValues(const Port& port);
QString valueText(const Port& port, const Value& value);

/// The manual's page on nodes, in Markdown.
QString nodeReference();

} // namespace celsmith
