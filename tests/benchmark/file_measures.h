#pragma once

#include <QStringList>

namespace celsmith {

void measureLoading();
/// Each command's time on each model, from start to end.
void measureCommands(const QStringList& models);

} // namespace celsmith
