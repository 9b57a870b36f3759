#pragma once

#include <QString>

namespace celsmith {

/// On Windows, has the console take our output as UTF-8 until the program ends.
void prepareConsole();

/// One line on standard error; or in a box, for a Windows program that has none.
void printError(const QString& message);

} // namespace celsmith
