#pragma once

#include "core/export/unity/package.h"

namespace celsmith::unity {

/// The template `file` with its `uniforms`, and its `properties` grouped by node. One with no group is hidden.
ShaderSource shaderDeclaring(const QString& file, const Bindings& bindings, const CompiledScene& compiled);

/// A `#define` for each that is on.
QString definesOf(const std::vector<std::pair<const char*, bool>>& switches);

QString indented(const QString& code, int depth);

} // namespace celsmith::unity
