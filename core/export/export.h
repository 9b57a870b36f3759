#pragma once

#include "core/result.h"

#include <QMap>
#include <QStringList>

namespace celsmith {

/// A folder's worth of files, made in memory so that a failure writes nothing.
struct Export {
    QMap<QString, QByteArray> files; ///< By path within the folder.
    /// Written only where the folder has no such file: the engine owns these once it has opened the project.
    QMap<QString, QByteArray> starterFiles;
};

/// The files that writing would replace, and that Celsmith did not write or that were edited since.
QStringList filesAtRisk(const Export& made, const QString& folder);

bool holdsExport(const QString& folder);

/// Also removes unedited files of an earlier export that this one no longer has.
Result<> writeExport(const Export& made, const QString& folder);

} // namespace celsmith
