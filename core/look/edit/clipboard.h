#pragma once

#include "core/base/result.h"
#include "core/look/look.h"

namespace celsmith {

/// Nodes of one canvas as the text of a look file.
QByteArray copyAsText(const Look& look, const QStringList& ids);

/// Adds the nodes of such a text, or of any look or preset, with their top left at `position`. Gives their ids.
Result<QStringList> pasteText(Look& look, const QString& text, const QString& material, QPoint position);

} // namespace celsmith
