#pragma once

#include <QString>

namespace celsmith {

/// The line of a JSON text on which a place such as `inputs.2.range` begins; or else the nearest place round it does.
int lineOfPlace(const QString& text, const QString& place);
/// The line on which an object first has a key again; 1 if none does.
int lineOfRepeatedKey(const QString& text);

} // namespace celsmith
