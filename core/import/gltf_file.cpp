#include "core/import/gltf_file.h"

#include <QDataStream>
#include <QUrl>
#include <QtEndian>

namespace celsmith {
namespace {

QByteArray readFile(const QString& path) {
    QFile file(path);
    if (!QFileInfo(path).isFile() || !file.open(QIODevice::ReadOnly)) {
        throw std::runtime_error((path + " is missing or cannot be read").toStdString());
    }
    return file.readAll();
}

QByteArrayView slice(QByteArrayView whole, size_t offset, size_t length) {
    if (offset > size_t(whole.size()) || length > size_t(whole.size()) - offset) {
        throw std::runtime_error("it is cut short, or its data lies past its end");
    }
    return whole.sliced(qsizetype(offset), qsizetype(length));
}

/// Copying and printing JSON recurse. The parser's own way to watch the depth takes quadratic time.
void checkNesting(const Json& json, int levelsLeft) {
    if (levelsLeft == 0) {
        throw std::runtime_error("its JSON is nested too deeply");
    }
    for (const Json& inner : json) {
        if (inner.is_structured()) {
            checkNesting(inner, levelsLeft - 1);
        }
    }
}

} // namespace

QByteArray decodeDataUri(const std::string& uri) {
    return QByteArray::fromBase64(QByteArray::fromStdString(uri.substr(uri.find(',') + 1)));
}

GltfFile::GltfFile(const QString& path) : m_folder(QFileInfo(path).dir()) {
    QByteArray whole = readFile(path);
    QByteArrayView text = whole;
    std::optional<QByteArrayView> binary;
    if (whole.startsWith("glTF")) {
        const auto chunkAt = [&](size_t offset) {
            return slice(whole, offset + 8, qFromLittleEndian<quint32>(slice(whole, offset, 4).data()));
        };
        text = chunkAt(12);
        if (const size_t next = 20 + size_t(text.size()); next + 8 <= size_t(whole.size())) {
            binary = chunkAt(next);
        }
    }
    json = Json::parse(text.begin(), text.end());
    checkNesting(json, 256);
    if (binary) {
        // Cut in place, since it is nearly all of the file.
        const qsizetype start = binary->data() - whole.constData();
        m_buffers[0] = std::move(whole).sliced(start, binary->size());
    }
}

bool GltfFile::uses(const std::string& extension) const {
    return std::ranges::contains(json.value("extensionsUsed", Json::array()), Json(extension));
}

QString GltfFile::pathOf(const std::string& uri) const {
    return m_folder.filePath(QUrl::fromPercentEncoding(QByteArray::fromStdString(uri)));
}

QByteArrayView GltfFile::bytes(const Json& place) {
    const auto index = place.at("buffer").get<size_t>();
    if (!m_buffers.contains(index)) {
        const auto uri = json.at("buffers").at(index).at("uri").get<std::string>();
        m_buffers[index] = uri.starts_with("data:") ? decodeDataUri(uri) : readFile(pathOf(uri));
    }
    return slice(m_buffers[index], place.value("byteOffset", size_t(0)), place.at("byteLength").get<size_t>());
}

Json GltfFile::addBuffer(const QByteArray& bytes) {
    const size_t index = json["buffers"].size();
    json["buffers"].push_back({{"byteLength", bytes.size()}});
    m_buffers[index] = bytes;
    return {{"buffer", index}, {"byteOffset", 0}, {"byteLength", bytes.size()}};
}

size_t GltfFile::addView(const QByteArray& bytes) {
    const Json view = addBuffer(bytes);
    json["bufferViews"].push_back(view);
    return json["bufferViews"].size() - 1;
}

QByteArray GltfFile::toGlb() {
    Json packed = json;
    QByteArray binary;
    packed.erase("buffers");
    if (packed.contains("bufferViews")) {
        for (Json& view : packed["bufferViews"]) {
            const QByteArrayView data = bytes(view);
            view.update({{"buffer", 0}, {"byteOffset", binary.size()}});
            binary.append(data).append((4 - data.size() % 4) % 4, '\0');
        }
        packed["buffers"].push_back({{"byteLength", binary.size()}});
    }
    QByteArray text = QByteArray::fromStdString(packed.dump());
    text.append((4 - text.size() % 4) % 4, ' ');

    QByteArray glb;
    QDataStream stream(&glb, QIODevice::WriteOnly);
    stream.setByteOrder(QDataStream::LittleEndian);
    const auto chunk = [&](const char* type, const QByteArray& data) {
        if (!data.isEmpty()) {
            stream << quint32(data.size());
            stream.writeRawData(type, 4);
            stream.writeRawData(data.constData(), data.size());
        }
    };
    stream.writeRawData("glTF", 4);
    stream << quint32(2) << quint32(20 + text.size() + (binary.isEmpty() ? 0 : 8 + binary.size()));
    chunk("JSON", text);
    chunk("BIN", binary);
    return glb;
}

} // namespace celsmith
