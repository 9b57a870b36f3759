#pragma once

#include "core/export/common/notes.h"
#include "core/export/common/request.h"

namespace celsmith {

inline constexpr auto referencePicture = "reference.png";

struct ExportTarget {
    QString label;
    Result<Export> (*make)(const ExportRequest& request);
    /// For a target that is one file, not a folder: the suffix that it should have for this model.
    QString (*suffix)(const Scene& scene) = nullptr;
    /// For a target that has no host.json, or more losses than that tells.
    std::vector<ExportNote> (*ownNotes)(const CompiledScene& compiled) = nullptr;
    /// The samples of each of our own pictures: 1 where a self-check compares it with a picture that has no more.
    QMap<QString, int> references{{referencePicture, 4}};
    bool hasLiveLink = false; ///< A running game follows its files.
};

/// By the name that `--to` takes.
const QMap<QString, ExportTarget>& exportTargets();

/// With a painter, a folder also gets its `references`, from the camera that it holds.
Result<Export> makeExport(const QString& target, const ExportRequest& request);

/// Worst first.
std::vector<ExportNote> exportNotes(const QString& target, const CompiledScene& compiled);

/// Fails if the suffix says that it is something other than what the target writes.
Result<> checkExportPath(const QString& target, const Scene& scene, const QString& path);

} // namespace celsmith
