#include "core/export/common/export.h"

#include "core/base/files.h"
#include "core/base/json.h"

#include <QDir>
#include <QTemporaryDir>
#include <QtEndian>

namespace celsmith {
namespace {

constexpr auto manifestName = ".celsmith-export";

constexpr auto sourceKey = ".source";

/// What the last export left in a folder.
struct Manifest {
    explicit Manifest(const QDir& folder) {
        const Json json =
            readText(folder.filePath(manifestName), 16 << 20).and_then(parseJson).value_or(Json::object());
        for (const auto& [key, value] : json.items()) {
            const QString path = QDir::cleanPath(QString::fromStdString(key));
            if (value.is_string() && !QDir::isAbsolutePath(path) && !path.startsWith("..")) {
                fingerprints[path] = value.get<QString>();
            }
        }
        source = member(json, sourceKey);
    }

    QMap<QString, QString> fingerprints; ///< Of each file, by its path.
    Json source;
};

/// The model's path, both whole and from the folder, so that either may move. Neither is given away.
Json sourceOf(const Export& made, const QDir& folder) {
    const bool isFile = QDir::isAbsolutePath(made.model);
    const QString path = isFile ? realPath(made.model) : made.model;
    const QString fromFolder = isFile ? QDir(realPath(folder.absolutePath())).relativeFilePath(path) : path;
    return {{"target", made.target},
            {"model", fingerprint(path.toUtf8())},
            {"model_from_here", fingerprint(fromFolder.toUtf8())}};
}

QStringList nodeNamesIn(const QByteArray& glb) {
    constexpr qsizetype lengthAt = 12;
    constexpr qsizetype jsonAt = 20;
    const QByteArray text =
        glb.size() < jsonAt ? QByteArray() : glb.mid(jsonAt, qFromLittleEndian<quint32>(glb.data() + lengthAt));
    const Json json = Json::parse(text.begin(), text.end(), nullptr, false);
    QStringList names;
    for (const Json& node : member(json, "nodes")) {
        names << QString::fromStdString(member(node, "name").dump());
    }
    return names;
}

/// For a manifest that names no source: the target shows in the files, and the model in its objects.
bool seemsSameExport(const Export& made, const Manifest& earlier, const QDir& folder) {
    bool sharesTarget = false;
    bool sharesModel = false;
    for (const QString& path : earlier.fingerprints.keys()) {
        if (path.endsWith(".glb")) {
            const QByteArray glb =
                readBytes(folder.filePath(path), std::numeric_limits<qint32>::max()).value_or(QByteArray());
            sharesModel = nodeNamesIn(glb) == nodeNamesIn(made.files.value(path));
        } else if (!path.endsWith(".png") && !path.endsWith(".md")) {
            sharesTarget |= made.files.contains(path);
        }
    }
    return sharesTarget && sharesModel;
}

bool isSameExport(const Export& made, const Manifest& earlier, const QDir& folder) {
    if (earlier.source.is_null()) {
        return seemsSameExport(made, earlier, folder);
    }
    const Json source = sourceOf(made, folder);
    const auto agreesOn = [&](const char* key) { return member(earlier.source, key) == source[key]; };
    return agreesOn("target") && (agreesOn("model") || agreesOn("model_from_here"));
}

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

} // namespace

QStringList filesAtRisk(const Export& made, const QString& folder) {
    const QDir home(folder);
    const Manifest earlier(home);
    const auto manifest = isSameExport(made, earlier, home) ? earlier.fingerprints : QMap<QString, QString>();
    QStringList paths;
    for (const auto& [path, bytes] : made.files.asKeyValueRange()) {
        const QString present = fingerprintOfFile(home.filePath(path));
        if (home.exists(path) && present != manifest.value(path, "none") && present != fingerprint(bytes)) {
            paths << path;
        }
    }
    return paths;
}

bool holdsExport(const QString& folder) {
    return QDir(folder).exists(manifestName);
}

bool holdsAnotherExport(const Export& made, const QString& folder) {
    return holdsExport(folder) && !isSameExport(made, Manifest(folder), folder);
}

Result<> writeExportFile(const Export& made, const QString& path) {
    return checkSparesInputs({path}, made.inputs).and_then([&] { return writeAtomically(path, made.files.first()); });
}

Result<> writeExport(const Export& made, const QString& folder) {
    const QDir home(QFileInfo(folder).absoluteFilePath());
    QStringList destinations = made.files.keys();
    std::ranges::for_each(destinations, [&](QString& path) { path = home.filePath(path); });
    if (auto spares = checkSparesInputs(destinations, made.inputs); !spares) {
        return spares;
    }
    if (!home.mkpath(".")) {
        return failure(folder + ": the folder cannot be made");
    }
    const Manifest last(home);
    const auto earlier = isSameExport(made, last, home) ? last.fingerprints : QMap<QString, QString>();
    QMap<QString, QByteArray> files = made.files;
    Json manifest{{sourceKey, sourceOf(made, home)}};
    for (const auto& [path, bytes] : made.files.asKeyValueRange()) {
        manifest[path.toStdString()] = fingerprint(bytes);
    }
    for (const auto& [path, bytes] : made.starterFiles.asKeyValueRange()) {
        if (!home.exists(path)) {
            files[path] = bytes;
        }
    }
    files[manifestName] = printJson(manifest);
    return writeTogether(files, home).transform([&] {
        for (const auto& [path, print] : earlier.asKeyValueRange()) {
            if (!made.files.contains(path) && fingerprintOfFile(home.filePath(path)) == print &&
                checkSparesInputs({home.filePath(path)}, made.inputs)) {
                QFile::remove(home.filePath(path));
            }
        }
    });
}

} // namespace celsmith
