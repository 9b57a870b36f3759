#pragma once

#include "core/json.h"

#include <QByteArray>
#include <QDir>

#include <map>

namespace celsmith {

/// A glTF or GLB file as it is written, for what Assimp refuses or drops.
/// Its JSON is unchecked, so whatever reads it may throw `std::exception`.
class GltfFile {
public:
    explicit GltfFile(const QString& path);
    /// With nothing in it.
    GltfFile() = default;

    bool uses(const std::string& extension) const;
    QString pathOf(const std::string& uri) const;
    /// Part of a buffer. `place` has the keys of a buffer view.
    QByteArrayView bytes(const Json& place);
    QByteArrayView bufferView(const Json& index) { return bytes(json.at("bufferViews").at(index.get<size_t>())); }
    /// Puts bytes in a buffer of their own, and gives the keys of a view of it.
    Json addBuffer(const QByteArray& bytes);
    /// Gives the view's index.
    size_t addView(const QByteArray& bytes);
    /// With all buffer views in the binary chunk.
    QByteArray toGlb();

    Json json = Json::object();

private:
    QDir m_folder;
    std::unique_ptr<QFile> m_binary; ///< At a GLB's binary chunk, until that is needed. Most imports never read it.
    qint64 m_binaryLength = 0;
    std::map<size_t, QByteArray> m_buffers;
};

/// What a `data:` address holds.
QByteArray decodeDataUri(const std::string& uri);

} // namespace celsmith
