#pragma once

#include "core/import/images.h"

#include <QFuture>

namespace celsmith {

struct TextureSource {
    QString name; ///< What the artist is told and relinks by. Unless it is embedded, the path as the model gives it.
    std::optional<QByteArray> embedded;
    QString id; ///< Tells apart embedded images of one name, and may be relinked by too.
};

/// Decodes each of a model's textures once, several at a time, and records in the scene what became of them.
class TextureLoader {
public:
    explicit TextureLoader(Scene& scene, std::function<void()> onDecoded)
        : m_scene(scene), m_onDecoded(std::move(onDecoded)) {}
    ~TextureLoader();

    /// Starts on one that `load` will be asked for.
    void prefetch(const TextureSource& source);
    /// Null if it is missing or cannot be read.
    std::shared_ptr<const Image> load(const TextureSource& source, bool isColor);
    /// Once all are loaded: see `findTexture`.
    QStringList placesSearched() const;

private:
    struct Outcome {
        QString file;
        DecodedImage image;
        QString fault; ///< Why it cannot be read, if it is there.
        QStringList placesSearched;
    };

    static Outcome decode(const TextureSource& source, const QString& file);

    Scene& m_scene;
    std::function<void()> m_onDecoded;
    QMap<std::pair<QString, QString>, QFuture<Outcome>> m_outcomes;
};

/// For formats that name no alpha mode: mostly-on-or-off alpha is a cutout, and the rest is blended.
AlphaMode inferAlphaMode(const QImage& pixels);

/// `first` with each texel combined with that of `second` at the same place. A missing image is white.
std::shared_ptr<const Image> combineImages(const Image* first, const Image* second,
                                           const std::function<glm::vec4(glm::vec4, glm::vec4)>& combine);

} // namespace celsmith
