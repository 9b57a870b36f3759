#include "core/import/reader/texture_loader.h"

#include "core/base/files.h"
#include "core/import/reader/memory_limit.h"
#include "core/import/texture_search.h"

#include <QFileInfo>
#include <QtConcurrentRun>
#include <QtEndian>

namespace celsmith {

TextureLoader::~TextureLoader() {
    std::ranges::for_each(m_outcomes, &QFuture<Outcome>::waitForFinished);
}

TextureLoader::Outcome TextureLoader::decode(const TextureSource& source, const QString& file) {
    if (file.isEmpty() && !source.embedded) {
        return {};
    }
    const auto decodeBytes = [&](const QByteArray& bytes) {
        return decodeImage(bytes, file.isEmpty() ? source.name : file,
                           [](QSize size) { allowMemoryForTexture(qint64(size.width()) * size.height()); });
    };
    try {
        const auto image = file.isEmpty() ? decodeBytes(*source.embedded)
                                          : readBytes(file, std::numeric_limits<qint32>::max()).and_then(decodeBytes);
        return {file, image.value_or(DecodedImage()), image.error_or(QString()).message};
    } catch (const std::bad_alloc&) {
        return {file, {}, "there is not enough memory for it"};
    } catch (const std::exception& error) {
        return {file, {}, QString::fromUtf8(error.what())};
    }
}

void TextureLoader::prefetch(const TextureSource& source) {
    if (m_outcomes.contains({source.name, source.id})) {
        return;
    }
    const QMap<QString, QString>& relinks = m_scene.options.relinks;
    const QString relinked = relinks.value(source.name, relinks.value(source.id));
    m_outcomes[{source.name, source.id}] = QtConcurrent::run([=, this, folder = QFileInfo(m_scene.path).path()] {
        Outcome outcome = QFileInfo(relinked).isFile() ? decode(source, relinked) : Outcome();
        if (!outcome.image.asColor) {
            QStringList searched;
            outcome = decode(source, source.embedded ? QString() : findTexture(source.name, folder, &searched));
            outcome.placesSearched = searched;
        }
        m_onDecoded();
        return outcome;
    });
}

std::shared_ptr<const Image> TextureLoader::load(const TextureSource& source, bool isColor) {
    prefetch(source);
    const Outcome outcome = m_outcomes[{source.name, source.id}].result();
    if (const QString file = QFileInfo(outcome.file).absoluteFilePath();
        !outcome.file.isEmpty() && !m_scene.textureFiles.contains(file)) {
        m_scene.textureFiles << file;
    }
    if (!outcome.image.asColor && !m_scene.missingTextures.contains(source.name)) {
        m_scene.missingTextures << source.name;
    }
    if (!outcome.fault.isEmpty()) {
        m_scene.unreadableTextures[source.name] = outcome.fault;
    }
    return outcome.image.usedAs(isColor);
}

QStringList TextureLoader::placesSearched() const {
    QStringList places;
    std::ranges::for_each(m_outcomes, [&](const QFuture<Outcome>& it) { places += it.result().placesSearched; });
    return places;
}

AlphaMode inferAlphaMode(const QImage& pixels) {
    qsizetype clear = 0;
    qsizetype solid = 0;
    const std::span texels(reinterpret_cast<const quint32*>(pixels.constBits()), size_t(pixels.sizeInBytes() / 4));
    for (const quint32 texel : texels) {
        const quint32 alpha = qFromLittleEndian(texel) >> 24U;
        clear += qsizetype(alpha < 16);
        solid += qsizetype(alpha >= 240);
    }
    const qsizetype partial = std::ssize(texels) - clear - solid;
    return partial > solid ? AlphaMode::Blend : clear > 0 && solid > 0 ? AlphaMode::Cutout : AlphaMode::Opaque;
}

std::shared_ptr<const Image> combineImages(const Image* first, const Image* second,
                                           const std::function<glm::vec4(glm::vec4, glm::vec4)>& combine) {
    const Image& leader = first ? *first : *second;
    const auto pixelsOf = [&](const Image* image) {
        QImage pixels = (image ? *image : leader).pixels.scaled(leader.pixels.size());
        if (!image) {
            pixels.fill(Qt::white);
        }
        return pixels;
    };
    QImage combined = pixelsOf(first);
    const QImage other = pixelsOf(second);
    auto* texels = reinterpret_cast<glm::u8vec4*>(combined.bits());
    const auto* others = reinterpret_cast<const glm::u8vec4*>(other.constBits());
    for (qsizetype i = 0; i < combined.sizeInBytes() / 4; ++i) {
        const glm::vec4 texel = combine(glm::vec4(texels[i]) / 255.0f, glm::vec4(others[i]) / 255.0f);
        texels[i] = glm::clamp(texel, 0.0f, 1.0f) * 255.0f + 0.5f;
    }
    return std::make_shared<const Image>(leader.name, combined);
}

} // namespace celsmith
