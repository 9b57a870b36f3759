#pragma once

#include "core/look/look.h"
#include "core/result.h"

namespace celsmith {

/// A view is `final`, one of these, or a node's output, as `NODE` or `NODE.OUTPUT`.
const QStringList& bufferViews();

/// The output that a view names.
Result<Socket> viewedOutput(const Look& look, const QString& view);
/// The look, rewired where need be so that it shows the view.
Result<Look> lookForView(Look look, const QString& view);

} // namespace celsmith
