#pragma once

#include "core/base/result.h"

#include <QStringList>

namespace celsmith {

/// Runs Blender to its end, with settings of its own in the scratch folder. A failure has what it printed.
Result<> callBlender(const QStringList& arguments);
/// One of tests/engines/blender_in.
Result<> runBlenderScript(const QString& name, const QStringList& arguments);

/// Writes an executable shell script in the scratch folder, and gives its path.
QString writeProgram(const QString& name, const QString& commands);

} // namespace celsmith
