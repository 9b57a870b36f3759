#pragma once

#include <QString>

namespace celsmith {

/// Edits in the real window, on that model.
void measureWindow(const QString& model);

} // namespace celsmith
