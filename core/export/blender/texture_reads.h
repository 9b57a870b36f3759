#pragma once

#include "core/export/blender/library.h"

namespace celsmith::blender {

/// A built-in function that takes a sampler.
Operand printTextureRead(Graph& graph, Tree tree, const QString& builtIn, const std::vector<Operand>& operands);

} // namespace celsmith::blender
