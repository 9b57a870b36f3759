#pragma once

#include "core/export/common/notes.h"
#include "core/export/common/request.h"

namespace celsmith {

struct ExportTarget {
    QString label;
    Result<Export> (*make)(const ExportRequest& request);
    /// For a target that is one file, not a folder: the suffix that it should have for this model.
    QString (*suffix)(const Scene& scene) = nullptr;
    /// For a target that has no host.json, or more losses than that tells.
    std::vector<ExportNote> (*ownNotes)(const CompiledScene& compiled) = nullptr;
    int referenceSamples = 4; ///< 1 where a self-check compares it with a picture that has no more.
    bool hasLiveLink = false; ///< A running game follows its files.
};

/// By the name that `--to` takes.
const QMap<QString, ExportTarget>& exportTargets();

inline constexpr auto referencePicture = "reference.png";

/// With a painter, a folder also gets `referencePicture`: our own picture from the camera that it holds.
Result<Export> makeExport(const QString& target, const ExportRequest& request);

/// Worst first.
std::vector<ExportNote> exportNotes(const QString& target, const CompiledScene& compiled);

/// Fails if the suffix says that it is something other than what the target writes.
Result<> checkExportPath(const QString& target, const Scene& scene, const QString& path);

} // namespace celsmith
