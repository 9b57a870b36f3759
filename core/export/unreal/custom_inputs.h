#pragma once

#include "core/export/unreal/collection.h"

namespace celsmith::unreal {

/// Gives a uniform's value in each variant.
using VariantValues = std::function<std::vector<glm::vec4>(const Uniform&)>;

/// All that is wired to a Custom expression.
struct CustomInputs {
    QStringList wired;   ///< The engine's own expressions, by the names that graph.py knows.
    QStringList buffers; ///< User Scene Textures. The input of each is its name after `From_`.
    std::vector<Sampler> samplers;
    std::vector<Uniform> head; ///< Each is an input, in Unreal's world space.
    /// Parameters, appended into up to four floats. The inputs are `Values0` and so on.
    std::vector<std::vector<Uniform>> packs;

    /// Finds a place for each uniform, within the inputs that are left or else in the collection. Gives the expression
    /// that reads each. `object` is the variable that has the methods of collection.hlsl.
    std::vector<std::pair<Uniform, QString>> place(std::vector<Uniform> uniforms, const VariantValues& valuesOf,
                                                   Collection& collection, const QString& object);
};

} // namespace celsmith::unreal
