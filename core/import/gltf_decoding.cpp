#include "core/import/gltf_decoding.h"

#include "core/import/gltf_accessor.h"

#include <draco/compression/decode.h>

#include <meshoptimizer.h>

namespace celsmith {
namespace {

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
void replaceAccessor(GltfFile& file, const Json& index, const std::vector<T>& items, size_t count, GltfComponent type) {
    const size_t view =
        file.addView({reinterpret_cast<const char*>(items.data()), qsizetype(items.size() * sizeof(T))});
    Json& accessor = file.json.at("accessors").at(index.get<size_t>());
    accessor.update({{"bufferView", view},
                     {"byteOffset", 0},
                     {"componentType", int(type)},
                     {"count", count},
                     {"normalized", false}});
}

auto unfilterOf(const std::string& filter) {
    if (filter == "COLOR") {
#if MESHOPTIMIZER_VERSION >= 250
        return &meshopt_decodeFilterColor;
#else
        refuse("its colours have a meshopt filter that this build is too old for; use EXT_meshopt_compression");
#endif
    }
    return filter == "OCTAHEDRAL"   ? &meshopt_decodeFilterOct
           : filter == "QUATERNION" ? &meshopt_decodeFilterQuat
                                    : &meshopt_decodeFilterExp;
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
            unfilterOf(filter)(plain.data(), count, stride);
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
        replaceAccessor(file, primitive.at("indices"), indices, indices.size(), GltfComponent::UnsignedInt);
        for (const auto& [semantic, id] : packed.at("attributes").items()) {
            const draco::PointAttribute* attribute = mesh.GetAttributeByUniqueId(id.get<std::uint32_t>());
            require(attribute != nullptr, "its Draco data lacks an attribute");
            const Json& index = primitive.at("attributes").at(semantic);
            if (semantic.starts_with("JOINTS")) {
                replaceAccessor(file, index, valuesOf<std::uint16_t>(mesh, *attribute), mesh.num_points(),
                                GltfComponent::UnsignedShort);
            } else {
                // Draco's own record of this is not always set.
                const_cast<draco::PointAttribute*>(attribute)->set_normalized(
                    file.json.at("accessors").at(index.get<size_t>()).value("normalized", false));
                replaceAccessor(file, index, valuesOf<float>(mesh, *attribute), mesh.num_points(),
                                GltfComponent::Float);
            }
        }
    });
    for (Json& mesh : file.json["meshes"]) {
        std::ranges::for_each(mesh["primitives"], [&](Json& primitive) { takeExtension(primitive, name); });
    }
}

} // namespace

void decompress(GltfFile& file) {
    for (const auto& [name, decode] : {std::pair("EXT_meshopt_compression", &decodeMeshopt),
                                       {"KHR_meshopt_compression", &decodeMeshopt},
                                       {"KHR_draco_mesh_compression", &decodeDraco}}) {
        if (file.uses(name)) {
            decode(file, name);
            for (const char* list : {"extensionsUsed", "extensionsRequired"}) {
                auto names = file.json.value(list, std::vector<std::string>());
                std::erase(names, name);
                file.json[list] = names;
                if (names.empty()) {
                    file.json.erase(list);
                }
            }
        }
    }
}

} // namespace celsmith
