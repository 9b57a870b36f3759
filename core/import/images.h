#pragma once

#include "core/base/result.h"
#include "core/scene/scene.h"

#include <QDateTime>
#include <QHash>
#include <QMutex>

namespace celsmith {

inline constexpr int largestImageSide = 16384;

/// The two differ only for EXR and HDR, whose linear light is encoded as sRGB for use as a colour.
struct DecodedImage {
    std::shared_ptr<const Image> asColor;
    std::shared_ptr<const Image> asData;

    const std::shared_ptr<const Image>& usedAs(bool isColor) const { return isColor ? asColor : asData; }
};

/// Goes by the content, and keeps nothing but the pixels. `name` only labels it. A failure is the bare cause.
/// `willDecode` is told the size before memory is taken for it.
Result<DecodedImage> decodeImage(const QByteArray& bytes, const QString& name,
                                 const std::function<void(QSize)>& willDecode = {});

Result<std::shared_ptr<const Image>> loadImage(const QString& path, bool isColor = true);

/// Such as `*.png`.
QStringList imageFilePatterns();

/// The images that a look names, each read again only when its file changes. Safe to share between threads.
class ImageCache {
public:
    Result<std::shared_ptr<const Image>> load(const QString& path, bool isColor = true);

private:
    QMutex m_mutex;
    QHash<QString, std::pair<QDateTime, DecodedImage>> m_images;
};

} // namespace celsmith
