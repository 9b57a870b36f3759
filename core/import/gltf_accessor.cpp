#include "core/import/gltf_accessor.h"

#include <QtEndian>

namespace celsmith {
namespace {

size_t widthOf(const Json& type) {
    static const std::map<std::string, size_t> widths{{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4},
                                                      {"MAT2", 4},   {"MAT3", 9}, {"MAT4", 16}};
    const auto found = widths.find(type.get<std::string>());
    require(found != widths.end(), "an accessor has an unknown type");
    return found->second;
}

template <typename T>
float numberAt(const char* bytes, bool isNormalised) {
    const auto value = float(qFromLittleEndian<T>(bytes));
    return isNormalised ? std::max(value / float(std::numeric_limits<T>::max()), -1.0f) : value;
}

} // namespace

GltfAccessor::GltfAccessor(GltfFile& file, const Json& place, const Json& componentType, size_t width, size_t count)
    : m_type(GltfComponent(componentType.get<int>())), m_width(width), m_count(count),
      m_stride(width * componentSize()) {
    require(count <= std::numeric_limits<std::uint32_t>::max(), "an accessor has an impossible size");
    if (!place.contains("bufferView")) {
        m_bytes = QByteArray(qsizetype(m_stride), '\0');
        m_stride = 0;
        return;
    }
    const size_t elementSize = m_stride;
    // Some exporters write 0 for data that is packed tightly.
    m_stride = std::max<size_t>(file.entry("bufferViews", place["bufferView"]).value("byteStride", std::uint8_t(0)),
                                elementSize);
    const QByteArrayView view = file.bufferView(place["bufferView"]);
    const auto offset = place.value("byteOffset", size_t(0));
    require(offset <= size_t(view.size()) &&
                (count == 0 || m_stride * (count - 1) + elementSize <= size_t(view.size()) - offset),
            "an accessor lies past the end of its data");
    m_bytes = QByteArray::fromRawData(view.data() + offset, view.size() - qsizetype(offset));
}

GltfAccessor::GltfAccessor(GltfFile& file, const Json& index)
    : GltfAccessor(file, file.entry("accessors", index), file.entry("accessors", index).at("componentType"),
                   widthOf(file.entry("accessors", index).at("type")), file.entry("accessors", index).at("count")) {
    const Json& accessor = file.entry("accessors", index);
    m_isNormalised = accessor.value("normalized", false);
    if (accessor.contains("sparse")) {
        applySparse(file, accessor["sparse"]);
    }
}

void GltfAccessor::applySparse(GltfFile& file, const Json& sparse) {
    const size_t count = sparse.at("count");
    const GltfAccessor places(file, sparse.at("indices"), sparse["indices"].at("componentType"), 1, count);
    const GltfAccessor values(file, sparse.at("values"), int(m_type), m_width, count);
    const size_t elementSize = m_width * componentSize();
    QByteArray dense(qsizetype(m_count * elementSize), '\0');
    for (size_t i = 0; m_stride > 0 && i < m_count; ++i) {
        std::ranges::copy(bytesOf(i), dense.data() + i * elementSize);
    }
    for (size_t i = 0; i < count; ++i) {
        require(places.whole(i) < m_count, "a sparse accessor names an element that it lacks");
        std::ranges::copy(values.bytesOf(i), dense.data() + places.whole(i) * elementSize);
    }
    m_bytes = dense;
    m_stride = elementSize;
}

size_t GltfAccessor::componentSize() const {
    switch (m_type) {
    case GltfComponent::Byte:
    case GltfComponent::UnsignedByte:
        return 1;
    case GltfComponent::Short:
    case GltfComponent::UnsignedShort:
        return 2;
    case GltfComponent::UnsignedInt:
    case GltfComponent::Float:
        return 4;
    }
    refuse("an accessor has an unknown component type");
}

QByteArrayView GltfAccessor::bytesOf(size_t element) const {
    require(element < m_count, "an accessor has fewer elements than are needed");
    return {m_bytes.constData() + element * m_stride, qsizetype(m_width * componentSize())};
}

float GltfAccessor::number(size_t element, size_t component) const {
    require(component < m_width, "an accessor has the wrong type for its use");
    const char* bytes = bytesOf(element).data() + component * componentSize();
    switch (m_type) {
    case GltfComponent::Byte:
        return numberAt<qint8>(bytes, m_isNormalised);
    case GltfComponent::UnsignedByte:
        return numberAt<quint8>(bytes, m_isNormalised);
    case GltfComponent::Short:
        return numberAt<qint16>(bytes, m_isNormalised);
    case GltfComponent::UnsignedShort:
        return numberAt<quint16>(bytes, m_isNormalised);
    case GltfComponent::UnsignedInt:
        return numberAt<quint32>(bytes, m_isNormalised);
    default:
        return qFromLittleEndian<float>(bytes);
    }
}

glm::vec4 GltfAccessor::vector(size_t element, glm::vec4 fallback) const {
    const size_t width = std::min<size_t>(m_width, 4);
    if (m_type == GltfComponent::Float) {
        qFromLittleEndian<float>(bytesOf(element).data(), qsizetype(width), &fallback);
        return fallback;
    }
    for (size_t i = 0; i < width; ++i) {
        fallback[int(i)] = number(element, i);
    }
    return fallback;
}

std::uint32_t GltfAccessor::whole(size_t element) const {
    const char* bytes = bytesOf(element).data();
    const size_t size = componentSize();
    return size == 4   ? qFromLittleEndian<quint32>(bytes)
           : size == 2 ? qFromLittleEndian<quint16>(bytes)
                       : quint8(*bytes);
}

} // namespace celsmith
