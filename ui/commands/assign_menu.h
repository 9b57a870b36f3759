#pragma once

#include "ui/document/document.h"

#include <QMenu>

namespace celsmith {

/// Fills `menu` with the materials that `parts` can be given. A new one is called `name` and starts as a copy of
/// `like`.
void offerMaterials(QMenu& menu, Document& document, const Parts& parts, const QString& name, const QString& like);

} // namespace celsmith
