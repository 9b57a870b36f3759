#include "core/export/common/image_files.h"

#include <QMutex>

namespace celsmith {

QByteArray fileOf(const std::shared_ptr<const Image>& image, QByteArray (*encode)(const QImage&)) {
    struct Kept {
        std::weak_ptr<const Image> image;
        QByteArray (*encode)(const QImage&);
        QByteArray bytes;
    };
    static QMutex mutex;
    static std::vector<Kept> kept;
    const QMutexLocker lock(&mutex);
    std::erase_if(kept, [](const Kept& it) { return it.image.expired(); });
    const auto found =
        std::ranges::find_if(kept, [&](const Kept& it) { return it.image.lock() == image && it.encode == encode; });
    return found != kept.end() ? found->bytes : kept.emplace_back(image, encode, encode(image->pixels)).bytes;
}

} // namespace celsmith
