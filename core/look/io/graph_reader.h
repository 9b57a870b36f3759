#pragma once

#include "core/look/io/reading.h"
#include "core/look/look.h"

namespace celsmith::reading {

Node readNode(const QString& id, const Json& json, const QDir& folder, const QMap<QString, Color>& palette = {});

/// Those that `readGraph` reads.
const QStringList& graphKeys();
/// With its variants.
void readGraph(Look& look, const Json& json, const QDir& folder);

} // namespace celsmith::reading
