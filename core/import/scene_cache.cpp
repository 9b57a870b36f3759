#include "core/import/scene_cache.h"

#include "core/import/file_stamps.h"
#include "core/import/scene_transfer.h"

#include <QDir>
#include <QStandardPaths>
#include <QStorageInfo>
#include <QTemporaryFile>
#include <QtEndian>

namespace celsmith {
namespace {

constexpr qint64 smallestEntry = qint64(8) << 20;
constexpr qint64 largestSceneCache = qint64(2) << 30;
/// An entry is not synced, and what a power cut leaves of one is short, or ends in zeros.
constexpr quint64 endMark = 0x21656e6563732065;

qint64 paddingBeforePixels(qint64 place) {
    constexpr qint64 cacheLine = 64;
    return -place & (cacheLine - 1);
}

struct ByteCounter {
    qint64 total = 0;

    void write(const void*, size_t size) { total += qint64(size); }
};

struct EntryWriter {
    QFile& file;
    bool isWhole = true;

    void write(const void* bytes, size_t size) {
        isWhole = isWhole && (size == 0 || file.write(static_cast<const char*>(bytes), qint64(size)) == qint64(size));
    }
    void passPixels(const QImage& image, QSize, QImage::Format) {
        file.write(QByteArray(paddingBeforePixels(file.pos()), 0));
        write(image.constBits(), size_t(image.sizeInBytes()));
    }
};

/// Throws on running past the end.
class EntryReader {
public:
    explicit EntryReader(const QString& path)
        : m_file(std::make_shared<QFile>(path)),
          m_start(m_file->open(QIODevice::ReadOnly) ? m_file->map(0, m_file->size()) : nullptr),
          m_size(m_start ? m_file->size() : 0) {}

    bool endsWithMark() const {
        return m_size > qint64(sizeof(endMark)) &&
               qFromUnaligned<quint64>(m_start + m_size - sizeof(endMark)) == endMark;
    }
    void read(void* bytes, size_t size) { std::copy_n(take(qint64(size)), size, static_cast<uchar*>(bytes)); }
    void passPixels(QImage& image, QSize size, QImage::Format format) {
        take(paddingBeforePixels(m_place));
        const qint64 bytes = qint64(size.width()) * size.height() * QImage::toPixelFormat(format).bitsPerPixel() / 8;
        const auto release = [](void* held) { delete static_cast<std::shared_ptr<QFile>*>(held); };
        if (bytes != 0) {
            const uchar* pixels = take(bytes);
            image = QImage(pixels, size.width(), size.height(), format, release, new std::shared_ptr(m_file));
        }
    }

private:
    const uchar* take(qint64 count) {
        if (count < 0 || count > m_size - m_place) {
            throw std::out_of_range("the entry is cut short");
        }
        return m_start + std::exchange(m_place, m_place + count);
    }

    std::shared_ptr<QFile> m_file;
    const uchar* m_start;
    qint64 m_size;
    qint64 m_place = 0;
};

/// FAT tells times to two seconds, so a file as fresh as that could change again unseen.
bool wasAtRestBy(const QDateTime& start, const QString& path) {
    const QFileInfo file(path);
    return !file.exists() || std::max(file.lastModified(), file.metadataChangeTime()) < start.addSecs(-2);
}

/// Removes the oldest entries until that many more bytes fit. The artist's own saving must never find the disk full.
bool makeRoom(const QDir& cache, qint64 bytes) {
    qint64 total = bytes;
    for (const QFileInfo& file : cache.entryInfoList(QDir::Files, QDir::Time)) {
        total += file.size();
        if (total > largestSceneCache) {
            QFile::remove(file.filePath());
        }
    }
    return cache.mkpath(".") && QStorageInfo(cache).bytesAvailable() > bytes + largestSceneCache;
}

} // namespace

QString sceneCacheFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::CacheLocation) + "/models";
}

QString sceneCacheEntry(const ModelSource& source, const QString& converted, const QString& reader) {
    const auto& [relinks, scene, materialVariant, isMotion] = source.options;
    const QStringList choices{source.path, converted,       stampOf({reader}),
                              scene,       materialVariant, QString::number(isMotion)};
    return sceneCacheFolder() + '/' + shortHash(choices + relinks.keys() + relinks.values()) + ".scene";
}

bool keepScene(Scene& scene, const QStringList& consulted, const QDateTime& start, const QString& entry) {
    ByteCounter size;
    Sender<ByteCounter> counter(size);
    SceneTransfer(counter).pass(scene);
    // A texture may be unreadable only for now.
    if (size.total < smallestEntry || size.total > largestSceneCache || !scene.unreadableTextures.isEmpty()) {
        return false;
    }
    // Stamped first, so that a change in between is seen by one or the other.
    const QString stamp = stampOf(consulted);
    if (!std::ranges::all_of(consulted, std::bind_front(wasAtRestBy, start))) {
        return false;
    }
    QTemporaryFile file(entry + ".XXXXXX");
    if (!makeRoom(QFileInfo(entry).dir(), size.total) || !file.open()) {
        return false;
    }
    EntryWriter writer{file};
    Sender<EntryWriter> sender(writer);
    sender.send(consulted, stamp);
    SceneTransfer(sender).pass(scene);
    sender.send(endMark);
    QFile::remove(entry);
    file.setAutoRemove(!(writer.isWhole && file.flush() && file.rename(entry)));
    return !file.autoRemove();
}

std::shared_ptr<Scene> recallScene(const QString& entry) {
    EntryReader reader(entry);
    Receiver<EntryReader> receiver(reader);
    try {
        if (!reader.endsWithMark()) {
            return nullptr;
        }
        if (const auto consulted = receiver.receive<QStringList>(); receiver.receive<QString>() != stampOf(consulted)) {
            return nullptr;
        }
        auto scene = std::make_shared<Scene>();
        SceneTransfer(receiver).pass(*scene);
        return receiver.receive<quint64>() == endMark ? scene : nullptr;
    } catch (const std::exception&) {
        return nullptr;
    }
}

} // namespace celsmith
