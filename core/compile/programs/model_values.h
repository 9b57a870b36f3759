#pragma once

#include "core/compile/light_groups.h"
#include "core/compile/programs/program_builder.h"

namespace celsmith {

/// What a material knows of the scene round it.
struct Surroundings {
    size_t model = 0;                  ///< Among the scene's.
    bool buffersMappedNormals = false; ///< The screen chain reads the normals that lighting uses.
    LightGroup lightGroup = SetGroup;
    bool hasTintLamps = false;
    bool hasOpenSheets = false;  ///< Among the meshes that the material is on.
    bool hasRootHeights = false; ///< In their second UVs.
    float flatPerspective = 0;
    glm::vec3 chin = Head().chin;
    /// Gives a map that is baked for a node, or null where there is nothing to bake.
    std::function<std::shared_ptr<const Image>(const Node&, const QString& map)> bake;
};

/// A builder that derives what the model's own material says of a pixel, such as `model_base` and `world_normal`,
/// reading only the maps that it has. `surface` is the material's Surface node, or null.
ProgramBuilder builderOn(const ModelMaterial& model, const Node* surface, const Surroundings& around,
                         const LookIndex& look, Binder& binder,
                         ProgramBuilder::Runs runs = ProgramBuilder::Runs::PerPixel);

/// The uniform for a column of the transform of that model's head: `right`, `up` or `centre`.
Term headUniform(Binder& binder, size_t model, const QString& column);

} // namespace celsmith
