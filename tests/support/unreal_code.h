#pragma once

#include "core/export/common/export.h"

namespace celsmith {

/// Python, and a clang that knows HLSL.
bool hasUnrealTools();

/// Writes it to a new folder, and gives that.
QString folderOf(const Export& made);

/// Runs a scenario of tests/engines/unreal/scenarios.py. Gives what it printed, or its complaint.
Result<QString> runInUnrealStandIn(const QString& scenario, const QStringList& arguments);

/// Runs an export's script with every part and variant, inspects the graphs, and type-checks their code as it is wired.
Result<QString> buildInUnrealStandIn(const Export& made);

} // namespace celsmith
