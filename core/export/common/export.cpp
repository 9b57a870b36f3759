#include "core/export/common/export.h"

#include "core/base/files.h"
#include "core/export/common/manifest.h"

#include <QTemporaryDir>

namespace celsmith {
namespace {

/// Every file is written out in full before the first one is moved into place.
Result<> writeTogether(const QMap<QString, QByteArray>& files, const QDir& folder) {
    const QTemporaryDir staging(folder.filePath(".celsmith-XXXXXX"));
    if (!staging.isValid()) {
        return failure(QString("%1: cannot be written: %2").arg(folder.path(), staging.errorString()));
    }
    for (const auto& [path, bytes] : files.asKeyValueRange()) {
        const QFileInfo destination(folder.filePath(path));
        if (destination.isDir() || !folder.mkpath(destination.absolutePath())) {
            return failure(destination.filePath() + ": cannot be written: something else is in its way");
        }
        if (auto written = writeAtomically(staging.filePath(path), bytes); !written) {
            return written;
        }
    }
    for (const QString& path : files.keys()) {
        std::error_code error;
        std::filesystem::rename(QFileInfo(staging.filePath(path)).filesystemFilePath(),
                                QFileInfo(folder.filePath(path)).filesystemFilePath(), error);
        if (error) {
            return failure(QString("%1: cannot be written: %2")
                               .arg(folder.filePath(path), QString::fromStdString(error.message())));
        }
    }
    return {};
}

bool liesUnder(const QDir& folder, const QString& projectFile) {
    for (QString path = realPath(folder.absolutePath()); path != QFileInfo(path).path();) {
        path = QFileInfo(path).path();
        if (QDir(path).exists(projectFile)) {
            return true;
        }
    }
    return false;
}

/// Less what the folder has no use for. Those that others keep are added to `ofOthers`.
Export fittedTo(const QDir& folder, const Manifest& manifest, Export made, QStringList& ofOthers) {
    if (!made.sharing) {
        return made;
    }
    const auto drop = [&](const QStringList& paths) {
        std::ranges::for_each(paths, [&](const QString& path) { made.files.remove(path); });
    };
    const auto lists = [](const Manifest::Entry& entry, const QStringList& set) {
        return !set.isEmpty() && entry.files.contains(set.first());
    };
    const auto isListed = [&](const QStringList& set) {
        return lists(manifest.own, set) ||
               std::ranges::any_of(manifest.others, [&](const auto& other) { return lists(other, set); });
    };
    const QStringList& demonstration = made.sharing->demonstration;
    const bool isRootOfAGame = folder.exists(made.sharing->projectFile) && !isListed(demonstration);
    if (isRootOfAGame || liesUnder(folder, made.sharing->projectFile)) {
        made.starterFiles.remove(made.sharing->projectFile);
        drop(lists(manifest.own, demonstration) ? QStringList() : demonstration);
    }
    for (const QStringList& set : made.sharing->setsOfTheFolder) {
        const auto keepsIt = [&](const Manifest::Entry& other) {
            return manifest.canShareWith(other) && lists(other, set);
        };
        if (std::ranges::any_of(manifest.others, keepsIt) && made.files.contains(set.first())) {
            ofOthers << set.first();
            drop(set);
        }
    }
    return made;
}

FolderSurvey survey(const Export& fitted, const QDir& folder, const Manifest& manifest) {
    FolderSurvey found;
    QStringList replaceable = manifest.own.files;
    for (const Manifest::Entry& other : manifest.others) {
        const auto isTaken = [&](const QString& path) {
            return other.files.contains(path) && !manifest.own.files.contains(path);
        };
        if (fitted.sharing && manifest.canShareWith(other) && std::ranges::none_of(fitted.sharing->ownFiles, isTaken)) {
            replaceable += other.files;
        } else {
            found.holdsAnother = true;
        }
    }
    for (const auto& [path, bytes] : fitted.files.asKeyValueRange()) {
        const QString present = fingerprintOfFile(folder.filePath(path));
        if (!folder.exists(path) || present == fingerprint(bytes)) {
            continue;
        }
        if (!replaceable.contains(path)) {
            found.atRisk << path;
        } else if (present != manifest.fingerprints[path]) {
            found.edited << path;
        }
    }
    // An edit to a file that the export no longer has is worth knowing of too.
    for (const QString& path : manifest.own.files) {
        if (!fitted.files.contains(path) && folder.exists(path) &&
            fingerprintOfFile(folder.filePath(path)) != manifest.fingerprints[path]) {
            found.edited << path;
        }
    }
    return found;
}

} // namespace

QStringList FolderSurvey::notices() const {
    QStringList sentences;
    if (!edited.isEmpty()) {
        sentences << "edited since the last export, and left alone: " + edited.join(", ");
    }
    if (!ofOthers.isEmpty()) {
        sentences << "left as the folder's first model has it: " + ofOthers.join(", ");
    }
    return sentences;
}

FolderSurvey surveyFolder(const Export& made, const QString& folder) {
    const QDir home(QFileInfo(folder).absoluteFilePath());
    const Manifest manifest(home, made);
    QStringList ofOthers;
    FolderSurvey found = survey(fittedTo(home, manifest, made, ofOthers), home, manifest);
    found.ofOthers = ofOthers;
    return found;
}

bool holdsExport(const QString& folder) {
    return QDir(folder).exists(Manifest::fileName);
}

Result<> writeExportFile(const Export& made, const QString& path) {
    return checkSparesInputs({path}, made.inputs).and_then([&] { return writeAtomically(path, made.files.first()); });
}

Result<> writeExport(const Export& whole, const QString& folder, EditedFiles edited) {
    const QDir home(QFileInfo(folder).absoluteFilePath());
    Manifest manifest(home, whole);
    QStringList ofOthers;
    const Export made = fittedTo(home, manifest, whole, ofOthers);
    QStringList destinations = made.files.keys();
    std::ranges::for_each(destinations, [&](QString& path) { path = home.filePath(path); });
    if (auto spares = checkSparesInputs(destinations, made.inputs); !spares) {
        return spares;
    }
    if (!home.mkpath(".")) {
        return failure(folder + ": the folder cannot be made");
    }
    const QStringList spared = edited == EditedFiles::Spare ? survey(made, home, manifest).edited : QStringList();
    QMap<QString, QByteArray> files;
    for (const auto& [path, bytes] : made.files.asKeyValueRange()) {
        if (spared.contains(path)) {
            continue;
        }
        manifest.fingerprints[path] = fingerprint(bytes);
        if (fingerprintOfFile(home.filePath(path)) != manifest.fingerprints[path]) {
            files[path] = bytes;
        }
    }
    for (const auto& [path, bytes] : made.starterFiles.asKeyValueRange()) {
        if (!home.exists(path)) {
            files[path] = bytes;
        }
    }
    QStringList stale = std::exchange(manifest.own.files, made.files.keys());
    stale.removeIf([&](const QString& path) { return made.files.contains(path) || !home.exists(path); });
    const auto isEdited = [&](const QString& path) {
        return fingerprintOfFile(home.filePath(path)) != manifest.fingerprints[path];
    };
    if (!spared.isEmpty()) {
        manifest.own.files += std::exchange(stale, {});
    }
    files[Manifest::fileName] = manifest.print();
    return writeTogether(files, home).transform([&] {
        for (const QString& path : stale) {
            const auto needsIt = [&](const Manifest::Entry& other) { return other.files.contains(path); };
            if (std::ranges::none_of(manifest.others, needsIt) && !isEdited(path) &&
                checkSparesInputs({home.filePath(path)}, made.inputs)) {
                QFile::remove(home.filePath(path));
            }
        }
    });
}

} // namespace celsmith
