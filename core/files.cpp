#include "core/files.h"

#include <QBuffer>
#include <QDir>
#include <QSaveFile>
#include <QTextStream>

namespace celsmith {

Result<QString> readText(const QString& path, qint64 mostBytes) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        return failure(QString("%1: cannot be read: %2").arg(path, file.errorString()));
    }
    if (file.size() > mostBytes) {
        return failure(QString("%1: is larger than the limit of %2 MB").arg(path, QString::number(mostBytes >> 20)));
    }
    return QTextStream(&file).readAll();
}

QString builtInText(const QString& path) {
    const auto text = readText(":/" + path, std::numeric_limits<qint64>::max());
    if (!text) {
        qFatal("%s", qPrintable(text.error()));
    }
    return *text;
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

} // namespace celsmith
