#pragma once

#include "core/base/result.h"
#include "core/look/look.h"

namespace celsmith {

inline constexpr auto rolesView = "roles";

/// A view is `final`, `rolesView`, one of these, or a node's output, as `NODE` or `NODE.OUTPUT`.
const QStringList& bufferViews();

/// Whether it is any view but a node's output.
bool isViewOfWholeLook(const QString& view);
QString viewLabel(const QString& view);

/// The output that a view names.
Result<Socket> viewedOutput(const Look& look, const QString& view);
/// The look with its groups expanded, and rewired where need be so that it shows the view.
Result<Look> lookForView(Look look, const QString& view);

} // namespace celsmith
