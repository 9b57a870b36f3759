#pragma once

#include "core/base/result.h"
#include "core/compile/portable/tree.h"

#include <QMap>

namespace celsmith {

/// Parses someone's file of portable functions, which may call ours. Beyond the subset, it refuses all that could hold
/// up a driver or the CPU: a loop with no fixed end, and more code or more steps than a limit. Errors give the line.
Result<QMap<QString, Function>> parseOwnFunctions(const QString& path, const QString& source);

/// The same functions as they are printed: with `suffix` after each name, their variables marked, and no comments. So
/// no word of theirs can mean anything to an engine, or to the script round a shader.
QList<Function> withSafeNames(const QMap<QString, Function>& functions, const QString& suffix);

} // namespace celsmith
