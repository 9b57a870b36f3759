#pragma once

#include "core/base/json.h"

namespace celsmith {

/// The JSON Schema of a look file, from the node descriptors.
Json lookSchema();

} // namespace celsmith
