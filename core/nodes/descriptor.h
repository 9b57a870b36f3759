#pragma once

#include "core/nodes/catalog.h"

namespace celsmith {

/// Fails on an unknown key or word, and on a name of an input that the node lacks.
Result<NodeType> readDescriptor(const QString& id, const Json& json);
Result<Port> readPortDescriptor(const Json& json, bool valuesTakeWires);

} // namespace celsmith
