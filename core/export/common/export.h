#pragma once

#include "core/base/result.h"

#include <QMap>
#include <QStringList>

namespace celsmith {

/// A folder's worth of files, made in memory so that a failure writes nothing.
struct Export {
    QMap<QString, QByteArray> files; ///< By path within the folder.
    /// Written only where the folder has no such file: the engine owns these once it has opened the project.
    QMap<QString, QByteArray> starterFiles;
    /// Together, these two tell it from another export in the same folder.
    QString target;
    QString model;
    QStringList inputs; ///< The files that it was made from, which writing it spares.
};

/// The files that writing would replace, and that Celsmith did not write, that were edited since, or that belong to
/// the export of another model or target.
QStringList filesAtRisk(const Export& made, const QString& folder);

bool holdsExport(const QString& folder);
/// Whether it holds one of another model, or for another target.
bool holdsAnotherExport(const Export& made, const QString& folder);

/// Also removes the unedited files that an earlier export of this model to this target had, and this one has not.
Result<> writeExport(const Export& made, const QString& folder);
/// For a target that is one file.
Result<> writeExportFile(const Export& made, const QString& path);

} // namespace celsmith
