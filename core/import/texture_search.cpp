#include "core/import/texture_search.h"

#include "core/import/images.h"

#include <QDir>
#include <QUrl>

namespace celsmith {
namespace {

QString fileIgnoringCase(const QDir& folder, const QString& name) {
    for (const QString& entry : folder.entryList(QDir::Files)) {
        if (entry.compare(name, Qt::CaseInsensitive) == 0) {
            return folder.filePath(entry);
        }
    }
    return {};
}

QList<QDir> textureFolders(const QDir& home) {
    const QStringList names{"tex*", "*textures", "images", "sourceimages", "maps", "materials", "*.fbm"};
    QList<QDir> folders{home};
    for (const QDir& parent : {home, QDir(home.filePath(".."))}) {
        for (const QString& name : parent.entryList(names, QDir::Dirs)) {
            folders << parent.filePath(name);
        }
    }
    return folders;
}

} // namespace

QString findTexture(const QString& reference, const QString& modelFolder, QStringList* searched) {
    const auto search = [searched](const QString& place) {
        if (searched) {
            *searched << place;
        }
        return place;
    };
    const QDir home(modelFolder);
    const QString written = QString(reference).replace('\\', '/');
    const QStringList spellings{written, QUrl::fromPercentEncoding(written.toUtf8())};
    for (const QString& spelling : spellings) {
        if (QFileInfo(search(home.filePath(spelling))).isFile()) {
            return home.filePath(spelling);
        }
    }
    const QList<QDir> folders = QList<QDir>{home.filePath(QFileInfo(written).path())} + textureFolders(home);
    search(home.filePath(".."));
    search(home.path());
    for (const QDir& folder : folders) {
        search(folder.path());
        for (const QString& spelling : spellings) {
            if (QString found = fileIgnoringCase(folder, spelling.section('/', -1)); !found.isEmpty()) {
                return found;
            }
        }
    }
    return {};
}

QStringList unusedTextures(const QString& modelPath, const QStringList& used) {
    QStringList paths;
    for (const QDir& folder : modelPath.isEmpty() ? QList<QDir>() : textureFolders(QFileInfo(modelPath).dir())) {
        for (const QFileInfo& file : folder.entryInfoList(imageFilePatterns(), QDir::Files)) {
            if (std::ranges::none_of(used, [&](const QString& path) { return QFileInfo(path) == file; })) {
                paths << QDir::cleanPath(file.absoluteFilePath());
            }
        }
    }
    paths.removeDuplicates();
    return paths;
}

} // namespace celsmith
