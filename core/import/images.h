#pragma once

#include "core/result.h"
#include "core/scene/scene.h"

#include <QDateTime>
#include <QHash>
#include <QMutex>

namespace celsmith {

/// `name` labels the image and, by its suffix, identifies formats that have no signature.
Result<std::shared_ptr<const Image>> decodeImage(QIODevice& device, const QString& name);

Result<std::shared_ptr<const Image>> loadImage(const QString& path);

/// Finds the file that a model in `modelFolder` means by `reference`, which may be another machine's path or differ
/// in letter case. Empty if there is none.
QString findTexture(const QString& reference, const QString& modelFolder);

/// The images beside a model, and in the usual folders for textures, that are not among `used`.
QStringList unusedTextures(const QString& modelPath, const QStringList& used);

/// Such as `*.png`.
QStringList imageFilePatterns();

/// The images that a look names, each read again only when its file changes. Safe to share between threads.
class ImageCache {
public:
    Result<std::shared_ptr<const Image>> load(const QString& path);

private:
    QMutex m_mutex;
    QHash<QString, std::pair<QDateTime, std::shared_ptr<const Image>>> m_images;
};

} // namespace celsmith
