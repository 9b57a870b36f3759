#pragma once

#include "core/compile/portable/tree.h"

#include <QMap>

namespace celsmith {

/// All of shaders/lib and shaders/nodes, by name.
const QMap<QString, Function>& shadingFunctions();
/// One of those, or one that was added. `name` must exist.
const Function& shadingFunction(const QString& name);
/// For someone's own. Their names must follow from their text: none is ever replaced, so a program on any thread keeps
/// the functions that it was made from, and a shader can be remembered by the names that it calls.
void addShadingFunctions(const QList<Function>& functions);
/// Those functions and all that they call, however indirectly, each before its callers.
std::vector<const Function*> withCallees(const QSet<QString>& names);
/// The letters, of `rgba`, of the components of a vector parameter that the function or its callees look at.
QString channelsRead(const Function& function, const QString& parameter);

} // namespace celsmith
