#include "core/import/images.h"

#include <QColorSpace>
#include <QDir>
#include <QImageReader>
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

Result<std::shared_ptr<const Image>> decodeImage(QIODevice& device, const QString& name) {
    QImageReader reader(&device, QFileInfo(name).suffix().toLower().toLatin1());
    constexpr int megabytesOf16kImage = 1024;
    QImageReader::setAllocationLimit(megabytesOf16kImage);
    QImage pixels = reader.read();
    // glTF says to ignore colour profiles, and an engine might apply one that an export passed on.
    pixels.setColorSpace({});
    if (pixels.isNull()) {
        return failure(QString("%1: cannot be read as an image: %2").arg(name, reader.errorString()));
    }
    return std::make_shared<const Image>(QFileInfo(name).completeBaseName(),
                                         pixels.convertToFormat(QImage::Format_RGBA8888));
}

Result<std::shared_ptr<const Image>> loadImage(const QString& path) {
    if (path.isEmpty()) {
        return failure("there is no such file");
    }
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        return failure(QString("%1: cannot be read: %2").arg(path, file.errorString()));
    }
    return decodeImage(file, path);
}

QString findTexture(const QString& reference, const QString& modelFolder) {
    const QDir home(modelFolder);
    const QString written = QString(reference).replace('\\', '/');
    const QStringList spellings{written, QUrl::fromPercentEncoding(written.toUtf8())};
    for (const QString& spelling : spellings) {
        if (QFileInfo(home.filePath(spelling)).isFile()) {
            return home.filePath(spelling);
        }
    }
    const QList<QDir> folders = QList<QDir>{home.filePath(QFileInfo(written).path())} + textureFolders(home);
    for (const QDir& folder : folders) {
        for (const QString& spelling : spellings) {
            if (QString found = fileIgnoringCase(folder, spelling.section('/', -1)); !found.isEmpty()) {
                return found;
            }
        }
    }
    return {};
}

Result<std::shared_ptr<const Image>> ImageCache::load(const QString& path) {
    const QMutexLocker lock(&m_mutex);
    const QDateTime modified = QFileInfo(path).lastModified();
    if (const auto known = m_images.constFind(path); known != m_images.constEnd() && known->first == modified) {
        return known->second;
    }
    auto image = loadImage(path);
    if (image) {
        m_images.insert(path, {modified, *image});
    }
    return image;
}

QStringList imageFilePatterns() {
    QStringList patterns;
    for (const QByteArray& suffix : QImageReader::supportedImageFormats()) {
        patterns << "*." + suffix;
    }
    return patterns;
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
