#include "core/base/files.h"

#include <QBuffer>
#include <QColorSpace>
#include <QCoreApplication>
#include <QCryptographicHash>
#include <QSaveFile>
#include <QStringDecoder>

namespace celsmith {
namespace {

/// It is inside the program, and so is the same on every machine.
bool isBuiltInPath(const QString& path) {
    return path.startsWith(":/resources/");
}

} // namespace

Result<QByteArray> readBytes(const QString& path, qint64 mostBytes) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        return failure(QString("%1: cannot be read: %2").arg(path, file.errorString()));
    }
    if (file.size() > mostBytes) {
        return failure(QString("%1: is larger than the limit of %2 MB").arg(path, QString::number(mostBytes >> 20)));
    }
    return file.readAll();
}

Result<QString> readText(const QString& path, qint64 mostBytes) {
    return readBytes(path, mostBytes).and_then([&](const QByteArray& bytes) -> Result<QString> {
        QStringDecoder decoder(QStringDecoder::encodingForData(bytes).value_or(QStringDecoder::Utf8));
        QString text = decoder(bytes);
        if (decoder.hasError()) {
            return failure(QString("%1: line %2: this is not UTF-8 text; save the file as UTF-8")
                               .arg(path)
                               .arg(text.left(text.indexOf(QChar::ReplacementCharacter)).count('\n') + 1));
        }
        return text;
    });
}

QString builtInText(const QString& path) {
    const auto text = readText(":/" + path, std::numeric_limits<qint64>::max());
    if (!text) {
        qFatal("%s", qPrintable(text.error().message));
    }
    return *text;
}

QString installedFile(const QString& name) {
#ifdef Q_OS_DARWIN
    return QCoreApplication::applicationDirPath() + "/../Resources/" + name;
#else
    return QCoreApplication::applicationDirPath() + "/../share/celsmith/" + name;
#endif
}

Result<> checkNotLfsPointer(QByteArrayView start) {
    if (start.startsWith("version https://git-lfs.")) {
        return failure("it is a Git LFS pointer, and not the file itself; run `git lfs pull` to fetch that");
    }
    return {};
}

QString fingerprint(QByteArrayView bytes) {
    return QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex();
}

QString fingerprintOfFile(const QString& path) {
    QFile file(path);
    return QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) ? fingerprint(file.readAll()) : QString();
}

QString realPath(const QString& path) {
    std::error_code unreadable;
    const auto real = std::filesystem::weakly_canonical(QFileInfo(path).filesystemAbsoluteFilePath(), unreadable);
    return unreadable || path.startsWith(':') ? path : QDir::cleanPath(QFileInfo(real).filePath());
}

bool isSameFile(const QString& first, const QString& second) {
    std::error_code absent;
    return std::filesystem::equivalent(QFileInfo(first).filesystemFilePath(), QFileInfo(second).filesystemFilePath(),
                                       absent);
}

QString resolvedPath(const QString& stored, const QDir& folder) {
    QString path = QString(stored).replace('\\', '/');
    if (path.isEmpty() || isBuiltInPath(path)) {
        return path;
    }
    // From a linked folder, `..` leads to the parent of the real one. Earlier looks may mean the link's own parent.
    const QString asSpelt = QDir::cleanPath(folder.absoluteFilePath(path));
    const QString real = QDir::cleanPath(QDir(realPath(folder.absolutePath())).absoluteFilePath(path));
    const bool keepsSpelling = isSameFile(asSpelt, real) || (QFile::exists(asSpelt) && !QFile::exists(real));
    return keepsSpelling ? asSpelt : real;
}

QString storedPath(const QString& path, const QDir& folder) {
    if (path.isEmpty() || isBuiltInPath(path)) {
        return path;
    }
    // Of the ways that lead there from the real folder, the one that stays closest to it.
    const QDir home(realPath(folder.absolutePath()));
    const QFileInfo file(path);
    QStringList ways{home.relativeFilePath(path),
                     home.relativeFilePath(realPath(file.absolutePath()) + '/' + file.fileName())};
    if (const QString asSpelt = folder.relativeFilePath(path); isSameFile(home.filePath(asSpelt), path)) {
        ways.prepend(asSpelt);
    }
    return std::ranges::min(ways, {}, [](const QString& way) { return way.count("../"); });
}

Result<> checkSparesInputs(const QStringList& outputs, const QStringList& inputs) {
    for (const QString& output : outputs) {
        // Writing makes missing folders, after which `new/..` leads somewhere.
        const QString path = QFile::exists(output) ? output : QDir::cleanPath(output);
        if (QFile::exists(path) && std::ranges::any_of(inputs, std::bind_front(isSameFile, path))) {
            return failure(output +
                           ": is one of the files that this is made from, and would be lost; choose another name");
        }
    }
    return {};
}

Result<> writeAtomically(const QString& path, const QByteArray& bytes) {
    QDir().mkpath(QFileInfo(path).absolutePath());
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size() || !file.commit()) {
        return failure(QString("%1: cannot be written: %2").arg(path, file.errorString()));
    }
    return {};
}

QByteArray encodePng(const QImage& image) {
    constexpr int lightCompression = 80;
    QBuffer buffer;
    image.save(&buffer, "PNG", lightCompression);
    return buffer.data();
}

QByteArray encodePicture(const QImage& image) {
    // Qt would embed a whole profile. PNG has a chunk that just says sRGB, which goes after the header.
    constexpr qsizetype endOfHeader = 33;
    QImage untagged = image;
    if (untagged.colorSpace().isValid()) {
        untagged.setColorSpace({});
    }
    return encodePng(untagged).insert(endOfHeader, QByteArray::fromHex("00000001 73524742 00 aece1ce9"));
}

} // namespace celsmith
