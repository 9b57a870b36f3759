#pragma once

#include "core/shading/program_builder.h"

namespace celsmith {

struct Ambient {
    glm::vec3 sky{0};
    glm::vec3 ground{0};
};

/// Derives what the model's own material says of a pixel, such as `model_base` and `world_normal`, reading only the
/// maps that it has. `surface` is the material's Surface node, or null.
ProgramBuilder::Deriver modelValues(const ModelMaterial& model, const Node* surface, const Ambient& ambient);

} // namespace celsmith
