#pragma once

#include "core/compile/model_values.h"

namespace celsmith {

/// If this leaves a fault in `binder`, the plan is unfit to print.
MaterialPlan planMaterial(const Look& look, const QString& material, const ModelMaterial& model,
                          const Surroundings& around, Binder& binder);

MaterialPlan planGround(const Look& look, const Node& ground, Floor floor, const Surroundings& around, Binder& binder);

/// An outline that the author modelled, in one flat colour.
MaterialPlan planShell(Color color);

/// Fails if the wires of any material cannot be sorted into phases.
Result<> checkShading(const Look& look);

} // namespace celsmith
