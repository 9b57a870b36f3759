#pragma once

#include "core/export/unity/package.h"

namespace celsmith::unity {

/// `idOwner` tells the ids of this export's draws from those of the others in its folder.
ShaderSource surfaceShader(const Package& package, const CompiledScene& compiled, size_t draw, int idOwner);
ShaderSource backgroundShader(const CompiledScene& compiled);
/// A pass that makes the chain's buffers from URP's, and then one for each of the chain's.
ShaderSource screenShader(const Package& package, const CompiledScene& compiled, const ScreenPlan& chain);

/// What the shared files under Shaders are filled in with.
QMap<QString, QString> includeValues();

} // namespace celsmith::unity
