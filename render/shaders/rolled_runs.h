#pragma once

#include "core/compile/host/shader_writer.h"

namespace celsmith {

/// The uniform block that holds the look's own values.
inline constexpr auto liveBlockName = "live";

/// Prints lines, with each long run of calls of one function, where each feeds the next, as a loop. A chain of like
/// nodes or a ramp's stops then costs a driver's compiler no more than one does, where the time for straight code
/// grows faster than its length. `liveValues` has the uniforms of that block, in order.
QString printWithRunsRolled(std::span<const ShaderWriter::Line> lines, int indent, const ShaderWriter& writer,
                            const QStringList& liveValues);

} // namespace celsmith
