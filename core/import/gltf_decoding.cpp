#include "core/import/gltf_decoding.h"

#include <QtEndian>

#include <draco/compression/decode.h>

#include <meshoptimizer.h>
#include <set>

namespace celsmith {
namespace {

enum ComponentType { Byte = 5120, UnsignedByte, Short, UnsignedShort, UnsignedInt = 5125, Float };

void require(bool holds, const char* cause) {
    if (!holds) {
        throw std::runtime_error(cause);
    }
}

/// Takes an extension off an object; null if it has none.
Json takeExtension(Json& owner, const std::string& name) {
    if (!owner.contains("extensions") || !owner["extensions"].contains(name)) {
        return {};
    }
    Json extension = owner["extensions"][name];
    owner["extensions"].erase(name);
    return extension;
}

void forEachPrimitive(GltfFile& file, const std::function<void(Json)>& visit) {
    for (size_t mesh = 0; file.json.contains("meshes") && mesh < file.json["meshes"].size(); ++mesh) {
        for (const Json& primitive : Json(file.json["meshes"][mesh].at("primitives"))) {
            visit(primitive);
        }
    }
}

template <typename T>
void replaceAccessor(GltfFile& file, const Json& index, const std::vector<T>& items, size_t count, ComponentType type) {
    const size_t view =
        file.addView({reinterpret_cast<const char*>(items.data()), qsizetype(items.size() * sizeof(T))});
    Json& accessor = file.json.at("accessors").at(index.get<size_t>());
    accessor.update(
        {{"bufferView", view}, {"byteOffset", 0}, {"componentType", type}, {"count", count}, {"normalized", false}});
}

void decodeMeshopt(GltfFile& file, const std::string& name) {
    for (size_t i = 0; i < file.json.at("bufferViews").size(); ++i) {
        const Json packed = takeExtension(file.json["bufferViews"][i], name);
        if (packed.is_null()) {
            continue;
        }
        const auto count = packed.at("count").get<size_t>();
        const auto stride = packed.at("byteStride").get<size_t>();
        const auto mode = packed.at("mode").get<std::string>();
        const auto filter = packed.value("filter", "NONE");
        const bool isVertices = mode == "ATTRIBUTES";
        const bool fitsFilter =
            filter == "NONE" || filter == "EXPONENTIAL" || stride == 8 || (stride == 4 && filter != "QUATERNION");
        require(count < (1U << 28U) && fitsFilter &&
                    (isVertices ? stride > 0 && stride <= 256 && stride % 4 == 0 : stride == 2 || stride == 4) &&
                    (mode != "TRIANGLES" || count % 3 == 0),
                "its meshopt data has an impossible size");
        const QByteArrayView source = file.bytes(packed);
        QByteArray plain(qsizetype(count * stride), Qt::Uninitialized);
        using Decoder = int (*)(void*, size_t, size_t, const uchar*, size_t);
        const auto decode = isVertices            ? meshopt_decodeVertexBuffer
                            : mode == "TRIANGLES" ? Decoder(meshopt_decodeIndexBuffer)
                                                  : Decoder(meshopt_decodeIndexSequence);
        require(decode(plain.data(), count, stride, reinterpret_cast<const uchar*>(source.data()),
                       size_t(source.size())) == 0,
                "its meshopt data is damaged");
        if (filter != "NONE") {
            const auto unfilter = filter == "OCTAHEDRAL"   ? meshopt_decodeFilterOct
                                  : filter == "QUATERNION" ? meshopt_decodeFilterQuat
                                  : filter == "COLOR"      ? meshopt_decodeFilterColor
                                                           : meshopt_decodeFilterExp;
            unfilter(plain.data(), count, stride);
        }
        const Json place = file.addBuffer(plain);
        file.json["bufferViews"][i].update(place);
    }
}

template <typename T>
std::vector<T> valuesOf(const draco::Mesh& mesh, const draco::PointAttribute& attribute) {
    std::vector<T> values(size_t(mesh.num_points()) * attribute.num_components());
    for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
        attribute.ConvertValue(attribute.mapped_index(point),
                               &values[size_t(point.value()) * attribute.num_components()]);
    }
    return values;
}

void decodeDraco(GltfFile& file, const std::string& name) {
    forEachPrimitive(file, [&](Json primitive) {
        const Json packed = takeExtension(primitive, name);
        if (packed.is_null()) {
            return;
        }
        const QByteArrayView source = file.bufferView(packed.at("bufferView"));
        draco::DecoderBuffer buffer;
        buffer.Init(source.data(), size_t(source.size()));
        const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
        require(decoded.ok(), "its Draco data is damaged");
        const draco::Mesh& mesh = *decoded.value();
        std::vector<std::uint32_t> indices;
        for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
            std::ranges::transform(mesh.face(face), std::back_inserter(indices),
                                   [](auto point) { return point.value(); });
        }
        replaceAccessor(file, primitive.at("indices"), indices, indices.size(), UnsignedInt);
        for (const auto& [semantic, id] : packed.at("attributes").items()) {
            const draco::PointAttribute* attribute = mesh.GetAttributeByUniqueId(id.get<std::uint32_t>());
            require(attribute != nullptr, "its Draco data lacks an attribute");
            const Json& index = primitive.at("attributes").at(semantic);
            if (semantic.starts_with("JOINTS")) {
                replaceAccessor(file, index, valuesOf<std::uint16_t>(mesh, *attribute), mesh.num_points(),
                                UnsignedShort);
            } else {
                // Draco's own record of this is not always set.
                const_cast<draco::PointAttribute*>(attribute)->set_normalized(
                    file.json.at("accessors").at(index.get<size_t>()).value("normalized", false));
                replaceAccessor(file, index, valuesOf<float>(mesh, *attribute), mesh.num_points(), Float);
            }
        }
    });
    for (Json& mesh : file.json["meshes"]) {
        std::ranges::for_each(mesh["primitives"], [&](Json& primitive) { takeExtension(primitive, name); });
    }
}

template <typename T>
float component(const char* bytes, bool normalised) {
    const auto value = float(qFromLittleEndian<T>(bytes));
    return normalised ? std::max(value / std::numeric_limits<T>::max(), -1.0f) : value;
}

void toFloats(GltfFile& file, const Json& index) {
    const Json accessor = file.json.at("accessors").at(index.get<size_t>());
    const int type = accessor.at("componentType").get<int>();
    if (type < Byte || type > UnsignedShort || !accessor.contains("bufferView")) {
        return;
    }
    const auto read =
        std::array{component<qint8>, component<quint8>, component<qint16>, component<quint16>}[size_t(type - Byte)];
    const size_t size = type < Short ? 1 : 2;
    const auto shape = accessor.at("type").get<std::string>();
    const size_t width = shape == "VEC4" ? 4 : shape == "VEC3" ? 3 : shape == "VEC2" ? 2 : 1;
    const auto count = accessor.at("count").get<std::uint32_t>();
    const size_t offset = accessor.value("byteOffset", 0U);
    const size_t stride =
        file.json["bufferViews"].at(accessor["bufferView"].get<size_t>()).value("byteStride", unsigned(width * size));
    const QByteArrayView bytes = file.bufferView(accessor["bufferView"]);
    require(count > 0 && stride > 0 && offset + stride * (count - 1) + width * size <= size_t(bytes.size()),
            "an accessor lies past the end of its data");
    const bool normalised = accessor.value("normalized", false);
    std::vector<float> values;
    values.reserve(count * width);
    for (size_t i = 0; i < count * width; ++i) {
        values.push_back(read(bytes.data() + offset + i / width * stride + i % width * size, normalised));
    }
    replaceAccessor(file, index, values, count, Float);
}

void decodeQuantisation(GltfFile& file, const std::string&) {
    forEachPrimitive(file, [&](Json primitive) {
        primitive["targets"].push_back(primitive.at("attributes"));
        for (const Json& attributes : primitive["targets"]) {
            for (const auto& [semantic, index] : attributes.items()) {
                if (!semantic.starts_with("JOINTS")) {
                    toFloats(file, index);
                }
            }
        }
    });
    for (const Json& animation : file.json.value("animations", Json::array())) {
        std::ranges::for_each(animation.at("samplers"),
                              [&](const Json& sampler) { toFloats(file, sampler.at("output")); });
    }
}

void chooseImages(GltfFile& file, const std::string& name) {
    for (Json& texture : file.json.at("textures")) {
        if (const Json other = takeExtension(texture, name);
            !other.is_null() && (name == "EXT_texture_webp" || !texture.contains("source"))) {
            texture["source"] = other.at("source");
        }
    }
}

} // namespace

bool decodeExtensions(GltfFile& file) {
    const std::vector<std::pair<std::string, void (*)(GltfFile&, const std::string&)>> decoders{
        {"EXT_meshopt_compression", decodeMeshopt},  {"KHR_meshopt_compression", decodeMeshopt},
        {"KHR_draco_mesh_compression", decodeDraco}, {"KHR_mesh_quantization", decodeQuantisation},
        {"EXT_texture_webp", chooseImages},          {"KHR_texture_basisu", chooseImages}};
    bool changed = false;
    for (const auto& [name, decode] : decoders) {
        if (file.uses(name)) {
            decode(file, name);
            changed = true;
            for (const char* list : {"extensionsUsed", "extensionsRequired"}) {
                auto names = file.json.value(list, std::vector<std::string>());
                std::erase(names, name);
                file.json[list] = names;
            }
        }
    }
    return changed;
}

} // namespace celsmith
