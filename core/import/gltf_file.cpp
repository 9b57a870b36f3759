#include "core/import/gltf_file.h"

#include "core/base/files.h"

#include <QDataStream>
#include <QUrl>
#include <QtEndian>

namespace celsmith {
namespace {

std::unique_ptr<QFile> openFile(const QString& path) {
    auto file = std::make_unique<QFile>(path);
    if (!QFileInfo(path).isFile()) {
        refuse(path + " is missing");
    }
    if (!file->open(QIODevice::ReadOnly)) {
        refuse(path + " cannot be read: " + file->errorString());
    }
    if (const auto isWhole = checkNotLfsPointer(file->peek(64)); !isWhole) {
        refuse(path + ": " + isWhole.error().message);
    }
    return file;
}

void checkWithin(qint64 whole, size_t offset, size_t length) {
    if (offset > size_t(whole) || length > size_t(whole) - offset) {
        throw std::runtime_error("it is cut short, or its data lies past its end");
    }
}

/// Reads the header of a GLB's next chunk, and gives the length of what follows it.
qint64 enterChunk(QFile& file) {
    const QByteArray header = file.read(8);
    checkWithin(header.size(), 0, 8);
    const auto length = qFromLittleEndian<quint32>(header.constData());
    checkWithin(file.size(), size_t(file.pos()), length);
    return length;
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
    auto file = openFile(path);
    const bool isGlb = file->peek(4) == "glTF";
    require(!isGlb || file->read(12).mid(4, 1) != "\1", "it is glTF 1.0; export it again as glTF 2.0");
    const QByteArray text = isGlb ? file->read(enterChunk(*file)) : file->readAll();
    if (isGlb && file->bytesAvailable() >= 8) {
        m_binaryLength = enterChunk(*file);
        m_binary = std::move(file);
    }
    json = Json::parse(text.begin(), text.end());
    checkNesting(json, 256);
}

bool GltfFile::uses(const std::string& extension) const {
    return std::ranges::contains(member(json, "extensionsUsed"), Json(extension));
}

QString GltfFile::pathOf(const std::string& uri) const {
    return m_folder.filePath(QUrl::fromPercentEncoding(QByteArray::fromStdString(uri)));
}

const Json& GltfFile::entry(const char* list, const Json& index) const {
    const Json& entries = member(json, list);
    if (!index.is_number() || !entries.is_array() || index < 0 || index >= entries.size()) {
        refuse(QString("it refers to %1[%2], which it does not hold")
                   .arg(list, QString::fromStdString(index.dump()).left(20)));
    }
    return entries[index.get<size_t>()];
}

QByteArrayView GltfFile::bytes(const Json& place) {
    const auto index = place.at("buffer").get<size_t>();
    if (index == 0 && m_binary && !entry("buffers", 0).contains("uri")) {
        m_buffers[0] = std::exchange(m_binary, nullptr)->read(m_binaryLength);
    } else if (!m_buffers.contains(index)) {
        const auto uri = entry("buffers", index).at("uri").get<std::string>();
        m_buffers[index] =
            uri.starts_with("data:") ? decodeDataUri(uri) : openFile(m_filesRead.emplace_back(pathOf(uri)))->readAll();
    }
    const auto offset = place.value("byteOffset", size_t(0));
    const auto length = place.at("byteLength").get<size_t>();
    checkWithin(m_buffers[index].size(), offset, length);
    return QByteArrayView(m_buffers[index]).sliced(qsizetype(offset), qsizetype(length));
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
