#pragma once

#include "core/base/json.h"
#include "core/import/require.h"

#include <QByteArray>
#include <QDir>

#include <map>

namespace celsmith {

/// In the order of `Interpolation`.
inline constexpr std::array gltfInterpolations{"LINEAR", "STEP", "CUBICSPLINE"};

inline const Json& extensionOf(const Json& owner, const char* name) {
    return member(member(owner, "extensions"), name);
}

/// A glTF or GLB file as it is written.
/// Its JSON is unchecked, so whatever reads it may throw `std::exception`.
class GltfFile {
public:
    explicit GltfFile(const QString& path);
    /// With nothing in it.
    GltfFile() = default;

    bool uses(const std::string& extension) const;
    QString pathOf(const std::string& uri) const;
    /// The entry of a top-level list that `index` refers to.
    const Json& entry(const char* list, const Json& index) const;
    /// The buffers that have been read from other files.
    const QStringList& filesRead() const { return m_filesRead; }
    /// Part of a buffer. `place` has the keys of a buffer view.
    QByteArrayView bytes(const Json& place);
    QByteArrayView bufferView(const Json& index) { return bytes(entry("bufferViews", index)); }
    /// Puts bytes in a buffer of their own, and gives the keys of a view of it.
    Json addBuffer(const QByteArray& bytes);
    /// Gives the view's index.
    size_t addView(const QByteArray& bytes);
    /// With all buffer views in the binary chunk.
    QByteArray toGlb();

    Json json = Json::object();

private:
    QDir m_folder;
    std::unique_ptr<QFile> m_binary; ///< At a GLB's binary chunk, until that is needed.
    qint64 m_binaryLength = 0;
    std::map<size_t, QByteArray> m_buffers;
    QStringList m_filesRead;
};

/// What a `data:` address holds.
QByteArray decodeDataUri(const std::string& uri);

} // namespace celsmith
