#pragma once

#include "core/base/json.h"
#include "core/export/common/export.h"

namespace celsmith {

bool hasDotnet();

/// Compiles the C# of an export called `test` as Unity would, in two assemblies, against the stand-ins in
/// tests/engines/unity. Any warning is a failure.
Result<> compileUnityScripts(const Export& made);

/// Runs a method of tests/engines/unity/game/Game.cs on an export, with the scripts of the first that was given. It
/// gives `found` and `log`. `beside` are files for the project's own folder.
Json runInUnityStandIn(const Export& made, const QStringList& call, const QMap<QString, QByteArray>& beside = {});

} // namespace celsmith
