#include "core/export/common/image_files.h"

#include <QMutex>
#include <QtConcurrentRun>

namespace celsmith {
namespace {

QFuture<QByteArray> encodingOf(const std::shared_ptr<const Image>& image, ImageEncoder encode) {
    struct Kept {
        std::weak_ptr<const Image> image;
        ImageEncoder encode;
        QFuture<QByteArray> bytes;
    };
    static QMutex mutex;
    static std::vector<Kept> kept;
    const QMutexLocker lock(&mutex);
    std::erase_if(kept, [](const Kept& it) { return it.image.expired(); });
    const auto found =
        std::ranges::find_if(kept, [&](const Kept& it) { return it.image.lock() == image && it.encode == encode; });
    return found != kept.end() ? found->bytes
                               : kept.emplace_back(image, encode, QtConcurrent::run(encode, image->pixels)).bytes;
}

} // namespace

QByteArray fileOf(const std::shared_ptr<const Image>& image, ImageEncoder encode) {
    return encodingOf(image, encode).result();
}

void prepareFileOf(const std::shared_ptr<const Image>& image) {
    encodingOf(image, encodePng);
}

bool takesCompression(const Sampler& sampler) {
    // Blocks of four texels would band a palette or a ramp, and blur the cells of a paint atlas into each other.
    const bool isLookedUp = sampler.nearest || (!sampler.isColor && !sampler.repeats);
    const QSize size = sampler.image->pixels.size();
    return !isLookedUp && qint64(size.width()) * size.height() > 1024 * 1024LL;
}

} // namespace celsmith
