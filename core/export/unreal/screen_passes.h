#pragma once

#include "core/base/result.h"
#include "core/compile/programs/screen_plan.h"

namespace celsmith::unreal {

/// The chain for a game's whole frame, with no pass that reads more User Scene Textures than a material can.
/// Fails if one function reads more than that.
Result<ScreenPlan> planChain(const Look& look);

/// The User Scene Textures that hold a pass's result. They have half floats, so an exact pass takes two.
QStringList texturesOf(const ScreenPassPlan& pass);

/// The pass that draws that buffer; null for a table, and for a buffer that is read from the engine's own.
const ScreenPassPlan* passDrawing(const ScreenPlan& plan, const QString& buffer);

} // namespace celsmith::unreal
