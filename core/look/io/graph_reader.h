#pragma once

#include "core/look/io/carried_types.h"
#include "core/look/io/reading.h"
#include "core/look/look.h"

namespace celsmith::reading {

Node readNode(const QString& id, const Json& json, const QDir& folder, const QMap<QString, Color>& palette = {},
              const CarriedTypes& types = {});

/// Those that `readGraph` reads.
const QStringList& graphKeys();
/// With its variants.
void readGraph(Look& look, const Json& json, const QDir& folder);

} // namespace celsmith::reading
