#pragma once

#include "core/compile/programs/program_builder.h"

namespace celsmith {

/// Derives what the shot and its rig say, such as `scene_time` and `to_sun`. Null for any other name.
Term shotValue(ProgramBuilder& builder, const QString& name);

} // namespace celsmith
