#pragma once

#include "core/export/blender/operand.h"

namespace celsmith::blender {

/// An operator, a swizzle, a constructor, or a built-in function that takes no sampler, over those operands.
/// Throws `Unprintable`.
Operand printOperation(Graph& graph, const Expression& term, const std::vector<Operand>& operands);

Operand choose(Graph& graph, const Wire& condition, const Operand& yes, const Operand& no);

} // namespace celsmith::blender
