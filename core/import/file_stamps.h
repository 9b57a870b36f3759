#pragma once

#include <QStringList>

namespace celsmith {

/// For naming the entries of a cache.
QString shortHash(const QStringList& parts);

/// Changes whenever one of the files does, comes or goes. A folder's changes with its list of names.
QString stampOf(const QStringList& paths);

} // namespace celsmith
