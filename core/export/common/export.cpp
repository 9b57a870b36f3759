#include "core/export/common/export.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/export/common/manifest.h"

#include <QTemporaryDir>
#include <QtConcurrentMap>

#include <ranges>

namespace celsmith {
namespace {

/// Every file is written out in full before the first one is moved into place. The manifest goes last, so that a game
/// which watches it finds the rest in place.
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
    QStringList order = files.keys();
    order.move(order.indexOf(Manifest::fileName), order.size() - 1);
    for (const QString& path : order) {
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

/// Less what the folder has no use for. Those that others keep, and have otherwise, are added to `ofOthers`.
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
            const auto differs = [&](const QString& path) {
                const QByteArray bytes = made.files.value(path);
                return made.files.contains(path) && readBytes(folder.filePath(path), bytes.size()) != bytes;
            };
            if (std::ranges::any_of(set, differs)) {
                ofOthers << set.first();
            }
            drop(set);
        }
    }
    return made;
}

/// An export, and the folder that it is to go into.
class Delivery {
public:
    /// A file that is the same in `written` is taken to be in place.
    Delivery(const Export& whole, const QString& folder, const Export& written = {})
        : m_home(QFileInfo(folder).absoluteFilePath()), m_manifest(m_home, whole),
          m_made(fittedTo(m_home, m_manifest, whole, found.ofOthers)) {
        const QStringList replaceable = replaceableFiles();
        for (const auto& [path, bytes] : m_made.files.asKeyValueRange()) {
            if (written.files.contains(path) && written.files[path] == bytes && m_manifest.own.files.contains(path)) {
                continue;
            }
            m_lookedAt << path;
            if (readBytes(m_home.filePath(path), bytes.size()) == bytes) {
                continue;
            }
            m_outdated << path;
            if (m_home.exists(path) && !replaceable.contains(path)) {
                found.atRisk << path;
            } else if (m_home.exists(path) && isEdited(path)) {
                found.edited << path;
            }
        }
        for (const QString& path : m_manifest.own.files) {
            if (!m_made.files.contains(path) && m_home.exists(path)) {
                (isEdited(path) ? found.edited : m_stale) << path;
            }
        }
        for (const auto& [path, setting] : m_made.wantedSettings.asKeyValueRange()) {
            if (!readBytes(m_home.filePath(path), 16 << 20).value_or(setting).contains(setting)) {
                found.setOtherwise << path;
            }
        }
    }

    Result<> write(EditedFiles edited) {
        QStringList destinations = m_made.files.keys();
        std::ranges::for_each(destinations, [&](QString& path) { path = m_home.filePath(path); });
        if (auto spares = checkSparesInputs(destinations, m_made.inputs); !spares) {
            return spares;
        }
        if (!m_home.mkpath(".")) {
            return failure(m_home.path() + ": the folder cannot be made");
        }
        const QStringList spared = edited == EditedFiles::Spare ? found.edited : QStringList();
        QMap<QString, QByteArray> files = m_made.starterFiles;
        files.removeIf([&](const auto& file) { return m_home.exists(file.key()); });
        const QStringList fingerprints = QtConcurrent::blockingMapped(
            m_lookedAt, [this](const QString& path) { return fingerprint(m_made.files.value(path)); });
        for (const auto& [path, wanted] : std::views::zip(m_lookedAt, fingerprints)) {
            if (!spared.contains(path)) {
                m_manifest.fingerprints[path] = wanted;
                if (m_outdated.contains(path)) {
                    files[path] = m_made.files[path];
                }
            }
        }
        m_manifest.own.files = m_made.files.keys() + (spared.isEmpty() ? spared : spared + std::exchange(m_stale, {}));
        m_manifest.own.files.removeDuplicates();
        files[Manifest::fileName] = m_manifest.print();
        return writeTogether(files, m_home).transform([this] { removeStale(); });
    }

    FolderSurvey found;

private:
    bool isEdited(const QString& path) const {
        return fingerprintOfFile(m_home.filePath(path)) != m_manifest.fingerprints[path];
    }

    QStringList replaceableFiles() {
        QStringList replaceable = m_manifest.own.files;
        for (const Manifest::Entry& other : m_manifest.others) {
            const auto isTaken = [&](const QString& path) {
                return other.files.contains(path) && !m_manifest.own.files.contains(path);
            };
            if (m_made.sharing && m_manifest.canShareWith(other) &&
                std::ranges::none_of(m_made.sharing->ownFiles, isTaken)) {
                replaceable += other.files;
            } else {
                found.holdsAnother = true;
            }
        }
        return replaceable;
    }

    void removeStale() const {
        for (const QString& path : m_stale) {
            const auto needsIt = [&](const Manifest::Entry& other) { return other.files.contains(path); };
            if (std::ranges::none_of(m_manifest.others, needsIt) &&
                checkSparesInputs({m_home.filePath(path)}, m_made.inputs)) {
                QFile::remove(m_home.filePath(path));
            }
        }
    }

    QDir m_home;
    Manifest m_manifest;
    Export m_made;
    QStringList m_lookedAt;
    QSet<QString> m_outdated;
    QStringList m_stale; ///< Unedited, and no longer part of the export.
};

} // namespace

QStringList FolderSurvey::notices() const {
    QStringList sentences;
    if (!edited.isEmpty()) {
        sentences << "edited since the last export, and left alone: " + edited.join(", ");
    }
    if (!ofOthers.isEmpty()) {
        sentences << "left as the folder's first model has it: " + ofOthers.join(", ");
    }
    if (!setOtherwise.isEmpty()) {
        sentences << "not lossless, since import settings are never replaced; delete these and export again: " +
                         setOtherwise.join(", ");
    }
    return sentences;
}

FolderSurvey surveyFolder(const Export& made, const QString& folder) {
    return Delivery(made, folder).found;
}

bool holdsExport(const QString& folder) {
    return QDir(folder).exists(Manifest::fileName);
}

Result<> writeExportFile(const Export& made, const QString& path) {
    return checkSparesInputs({path}, made.inputs).and_then([&] { return writeAtomically(path, made.files.first()); });
}

Result<> writeExport(const Export& made, const QString& folder, EditedFiles edited) {
    return Delivery(made, folder).write(edited);
}

Result<FolderSurvey> updateExport(const Export& made, const Export& written, const QString& folder) {
    Delivery delivery(made, folder, written);
    if (!delivery.found.atRisk.isEmpty()) {
        return failure(
            QString("%1: holds files that are not from this export: %2").arg(folder, briefList(delivery.found.atRisk)));
    }
    return delivery.write(EditedFiles::Spare).transform([&] { return delivery.found; });
}

} // namespace celsmith
