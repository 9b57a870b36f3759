#include "core/export/export.h"

#include "core/files.h"
#include "core/json.h"

#include <QCryptographicHash>
#include <QDir>
#include <QTemporaryDir>

namespace celsmith {
namespace {

constexpr auto manifestName = ".celsmith-export";

QString fingerprint(const QByteArray& bytes) {
    return QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex();
}

QString fingerprintOfFile(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? fingerprint(file.readAll()) : QString();
}

/// The fingerprint of each file as the last export left it.
QMap<QString, QString> readManifest(const QDir& folder) {
    const Json json = readText(folder.filePath(manifestName), 16 << 20).and_then(parseJson).value_or(Json::object());
    QMap<QString, QString> manifest;
    for (const auto& [key, value] : json.items()) {
        const QString path = QDir::cleanPath(QString::fromStdString(key));
        if (value.is_string() && !QDir::isAbsolutePath(path) && !path.startsWith("..")) {
            manifest[path] = value.get<QString>();
        }
    }
    return manifest;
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
    const auto manifest = readManifest(home);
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

Result<> writeExport(const Export& made, const QString& folder) {
    const QDir home(QFileInfo(folder).absoluteFilePath());
    if (!home.mkpath(".")) {
        return failure(folder + ": the folder cannot be made");
    }
    const auto earlier = readManifest(home);
    QMap<QString, QByteArray> files = made.files;
    Json manifest = Json::object();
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
            if (!made.files.contains(path) && fingerprintOfFile(home.filePath(path)) == print) {
                QFile::remove(home.filePath(path));
            }
        }
    });
}

} // namespace celsmith
