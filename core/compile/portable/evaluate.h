#pragma once

#include "core/compile/portable/tree.h"

#include <glm/glm.hpp>

namespace celsmith {

/// A value of any type. A scalar fills all four components, and a sampler is a number of the caller's choosing.
using Numbers = glm::dvec4;

/// What a term takes from outside itself.
struct Environment {
    std::function<Numbers(const QString& name)> valueOf;
    /// Stands for each built-in function that takes a sampler.
    std::function<Numbers(const QString& builtIn, const std::vector<Numbers>& operands)> readTexture;
};

/// Works out a term on the CPU, as a shader would. Meant for a few points, and not for pictures.
Numbers evaluate(const Term& term, const Environment& environment);
/// For a function that takes no sampler.
Numbers evaluate(const Function& function, const std::vector<Numbers>& arguments);

} // namespace celsmith
