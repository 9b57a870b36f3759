#pragma once

#include <QStringList>

namespace celsmith {

/// For each thing that an artist does in the window, on each model: how long until its picture shows, and the longest
/// that the UI thread is held meanwhile.
void measureWaits(const QStringList& models);

} // namespace celsmith
