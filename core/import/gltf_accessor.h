#pragma once

#include "core/import/gltf_file.h"

#include <glm/glm.hpp>

namespace celsmith {

enum class GltfComponent { Byte = 5120, UnsignedByte, Short, UnsignedShort, UnsignedInt = 5125, Float };

/// The elements of one of a file's accessors, in whatever way they are stored. Throws on damaged data.
/// The file must outlive it.
class GltfAccessor {
public:
    GltfAccessor(GltfFile& file, const Json& index);

    size_t size() const { return m_count; }
    /// The numbers in an element.
    size_t width() const { return m_width; }
    float number(size_t element, size_t component = 0) const;
    /// Components that it lacks are those of `fallback`.
    glm::vec4 vector(size_t element, glm::vec4 fallback = glm::vec4(0)) const;
    std::uint32_t whole(size_t element) const;
    /// As stored.
    QByteArrayView bytesOf(size_t element) const;

private:
    GltfAccessor(GltfFile& file, const Json& place, const Json& componentType, size_t width, size_t count);
    void applySparse(GltfFile& file, const Json& sparse);
    size_t componentSize() const;

    GltfComponent m_type;
    size_t m_width;
    size_t m_count;
    bool m_isNormalised = false;
    size_t m_stride;
    QByteArray m_bytes;
};

} // namespace celsmith
