#pragma once

#include "core/compile/program_builder.h"

namespace celsmith {

struct Ambient {
    glm::vec3 sky{0};
    glm::vec3 ground{0};
};

/// What a material knows of the scene round it.
struct Surroundings {
    Ambient ambient;
    float modelRadius = 1;
    glm::mat4 head{1};          ///< From head space to world space.
    bool hasOpenSheets = false; ///< Among the meshes that the material is on.
};

/// Derives what the model's own material says of a pixel, such as `model_base` and `world_normal`, reading only the
/// maps that it has. `surface` is the material's Surface node, or null.
ProgramBuilder::Deriver modelValues(const ModelMaterial& model, const Node* surface, const Surroundings& around);

} // namespace celsmith
