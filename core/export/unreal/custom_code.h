#pragma once

#include "core/export/unreal/custom_inputs.h"
#include "core/export/unreal/draw_ids.h"

namespace celsmith::unreal {

/// The code of a Custom material expression. That is the body of one function, so the shading functions stand in a
/// struct.
struct CustomCode {
    QString text;
    CustomInputs inputs;
};

/// The side of the render target that holds the key light's depths.
inline constexpr int shadowMapSize = 2048;

/// Prints the code for programs whose uniforms have those values.
struct CodeWriter {
    /// Gives the colour and the opacity. For Lit alone the colour is the base colour, for the engine to light.
    CustomCode surface(const MaterialPlan& plan) const;
    CustomCode hull(const MaterialPlan& plan) const;
    /// Gives a hull's world position offset.
    CustomCode hullOffset(const MaterialPlan& plan) const;
    CustomCode background(const ScenePlan& plan) const;
    /// Gives what goes into one of the pass's textures; or, for the chain's last pass, the scene's colour.
    CustomCode screenPass(const ScreenPlan& chain, const ScreenPassPlan& pass, qsizetype texture, const DrawIds& ids,
                          size_t variant, bool takesOutFog) const;

    Collection& collection;
    VariantValues valuesOf;
};

} // namespace celsmith::unreal
