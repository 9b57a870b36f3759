#include "core/import/images.h"

#include "core/base/files.h"
#include "core/import/helper_process.h"
#include "core/import/pipe_stream.h"

#include <QBuffer>
#include <QFileInfo>
#include <QImageReader>

namespace celsmith {
namespace {

Result<> checkImageSize(QSize size) {
    if (std::max(size.width(), size.height()) > largestImageSide) {
        return failure(QString("it has %1×%2 pixels, and the limit is %3 a side")
                           .arg(size.width())
                           .arg(size.height())
                           .arg(largestImageSide));
    }
    return {};
}

/// An image that borrows the pixels has none of the text or the profile, which an export must not pass on.
QImage barePixels(QImage image) {
    auto* owner = new QImage(std::move(image).convertToFormat(QImage::Format_RGBA8888));
    return {owner->bits(),
            owner->width(),
            owner->height(),
            owner->format(),
            [](void* held) { delete static_cast<QImage*>(held); },
            owner};
}

using ColorAndData = std::pair<QImage, QImage>;

/// See app/images/main.cpp.
Result<ColorAndData> decodeInHelper(const QByteArray& bytes, const std::function<Result<>(QSize)>& admit) {
    try {
        HelperProcess helper(helperProgram("celsmith-images"), {}, std::chrono::seconds(50));
        Sender<HelperProcess>(helper).send(bytes, largestImageSide);
        Receiver<HelperProcess> answers(helper);
        if (const auto admitted = admit(answers.receive<QSize>()); !admitted) {
            return failure(admitted.error());
        }
        const auto cause = answers.receive<QString>();
        return cause.isEmpty() ? Result<ColorAndData>(answers.receive<ColorAndData>()) : failure(cause);
    } catch (const HelperProcess::Stopped& stopped) {
        return failure(stopped.cause);
    }
}

Result<ColorAndData> decodePixels(const QByteArray& bytes, const std::function<Result<>(QSize)>& admit) {
    QBuffer buffer;
    buffer.setData(bytes);
    QImageReader reader(&buffer);
    // Qt reads few kinds of TGA, and takes some of the others for icons.
    if (const QByteArray format = reader.format();
        format.isEmpty() || QByteArrayList{"tga", "ico", "cur", "wbmp", "dds"}.contains(format)) {
        return decodeInHelper(bytes, admit);
    }
    return admit(reader.size()).and_then([&]() -> Result<ColorAndData> {
        constexpr int megabytesOfLargestImage = 2048;
        QImageReader::setAllocationLimit(megabytesOfLargestImage);
        QImage pixels = reader.read();
        return pixels.isNull() ? Result<ColorAndData>(failure("it is damaged or cut short"))
                               : ColorAndData(barePixels(std::move(pixels)), {});
    });
}

Result<DecodedImage> decodeFile(const QString& path) {
    if (!QFileInfo(path).isFile()) {
        return failure(path + ": is missing");
    }
    return readBytes(path, std::numeric_limits<qint32>::max()).and_then([&](const QByteArray& bytes) {
        return decodeImage(bytes, path).transform_error([&](const Error& cause) {
            return Error(QString("%1: cannot be read as an image: %2").arg(path, cause.message));
        });
    });
}

} // namespace

Result<DecodedImage> decodeImage(const QByteArray& bytes, const QString& name,
                                 const std::function<void(QSize)>& willDecode) {
    if (bytes.isEmpty()) {
        return failure("it is empty");
    }
    if (bytes.startsWith("\xabKTX")) {
        return failure("it is KTX2, which Celsmith does not decode; relink it to a PNG");
    }
    const auto admit = [&](QSize size) {
        return checkImageSize(size).transform([&] {
            if (willDecode) {
                willDecode(size.expandedTo({0, 0}));
            }
        });
    };
    return checkNotLfsPointer(bytes)
        .and_then([&] { return decodePixels(bytes, admit); })
        .transform([&](const ColorAndData& pixels) {
            const QString label = QFileInfo(QString(name).replace('\\', '/')).completeBaseName();
            const auto color = std::make_shared<const Image>(label, pixels.first);
            return DecodedImage{color,
                                pixels.second.isNull() ? color : std::make_shared<const Image>(label, pixels.second)};
        });
}

Result<std::shared_ptr<const Image>> loadImage(const QString& path, bool isColor) {
    return decodeFile(path).transform([&](const DecodedImage& image) { return image.usedAs(isColor); });
}

Result<std::shared_ptr<const Image>> ImageCache::load(const QString& path, bool isColor) {
    const QMutexLocker lock(&m_mutex);
    const QDateTime modified = QFileInfo(path).lastModified();
    if (const auto known = m_images.constFind(path); known != m_images.constEnd() && known->first == modified) {
        return known->second.usedAs(isColor);
    }
    return decodeFile(path).transform([&](const DecodedImage& image) {
        m_images.insert(path, {modified, image});
        return image.usedAs(isColor);
    });
}

QStringList imageFilePatterns() {
    QStringList patterns{"*.tga", "*.psd", "*.dds", "*.exr", "*.hdr"};
    for (const QByteArray& suffix : QImageReader::supportedImageFormats()) {
        patterns << "*." + suffix;
    }
    patterns.removeDuplicates();
    return patterns;
}

} // namespace celsmith
