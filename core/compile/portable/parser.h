#pragma once

#include "core/base/result.h"
#include "core/compile/portable/tree.h"

#include <QMap>

namespace celsmith {

/// Parses and checks the functions of those files, given as text by path. They may call each other in any order.
/// The error for anything outside the subset, which docs/architecture.md describes, gives the file and the line.
/// They may also call those of `library`, unless they have one of that name themselves.
Result<QMap<QString, Function>> parseFunctions(const QMap<QString, QString>& files,
                                               const QMap<QString, Function>& library = {});

} // namespace celsmith
