#pragma once

#include "core/compile/programs/model_values.h"

namespace celsmith {

/// If this leaves a fault in `binder`, the plan is unfit to print.
MaterialPlan planMaterial(const LookIndex& look, const QString& material, const ModelMaterial& model,
                          const Surroundings& around, Binder& binder);

MaterialPlan planGround(const LookIndex& look, const Node& ground, Floor floor, const Surroundings& around,
                        Binder& binder);

/// An outline that the author modelled, in one flat colour.
MaterialPlan planShell(const LookIndex& look, Color color, const Surroundings& around);

/// Fails if the wires of any material cannot be sorted into phases.
Result<> checkShading(const Look& look);

} // namespace celsmith
