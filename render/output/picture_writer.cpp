#include "render/output/picture_writer.h"

#include "core/base/files.h"

#include <QtConcurrentRun>

namespace celsmith {

Result<> PictureWriter::write(const QImage& picture, const QString& path, void (*mark)(QImage&)) {
    m_underWay.push_back(QtConcurrent::run(&m_threads, [=] {
        QImage marked = picture;
        if (mark) {
            mark(marked);
        }
        return writeAtomically(path, encodePicture(marked));
    }));
    constexpr qsizetype mostBytes = qsizetype(256) << 20;
    return waitUntilAtMost(size_t(std::min<qsizetype>(m_threads.maxThreadCount(), mostBytes / picture.sizeInBytes())));
}

Result<> PictureWriter::waitUntilAtMost(size_t count) {
    Result<> written;
    for (; written && m_underWay.size() > count; m_underWay.pop_front()) {
        written = m_underWay.front().result();
    }
    return written;
}

} // namespace celsmith
