#include "core/export/gltf/gltf_pruning.h"

#include "core/import/gltf_accessor.h"
#include "core/import/gltf_decoding.h"

#include <set>

namespace celsmith {
namespace {

/// Calls `visit` on everything at a path of keys, in which `*` is each item of a list or an object.
void forEachAt(Json& json, const QString& path, const std::function<void(Json&)>& visit) {
    if (path.isEmpty()) {
        visit(json);
    } else if (const std::string key = path.section('/', 0, 0).toStdString(); key == "*" && json.is_structured()) {
        for (Json& item : json) {
            forEachAt(item, path.section('/', 1), visit);
        }
    } else if (json.contains(key)) {
        forEachAt(json[key], path.section('/', 1), visit);
    }
}

/// glTF allows no empty list, so one that is left empty goes too.
void removeFrom(Json& owner, const char* key, const std::function<bool(Json&)>& goes) {
    if (member(owner, key).is_array()) {
        Json kept = Json::array();
        for (Json& item : owner[key]) {
            if (!goes(item)) {
                kept.push_back(std::move(item));
            }
        }
        kept.empty() ? void(owner.erase(key)) : void(owner[key] = std::move(kept));
    }
}

void keepDrawnMeshes(Json& json, const CompiledScene& compiled) {
    std::set<int> drawn;
    for (const Draw& draw : compiled.draws()) {
        if (draw.instance.object >= 0) {
            // A GPU instance is an object below its node.
            const SceneObject& object = compiled.scene->objects[size_t(draw.instance.object)];
            drawn.insert(object.gltfNode >= 0 ? object.gltfNode
                                              : compiled.scene->objects[size_t(object.parent)].gltfNode);
        }
    }
    std::map<size_t, size_t> numbers;
    for (int index = 0; Json& node : json.at("nodes")) {
        if (drawn.contains(index++)) {
            numbers[node.at("mesh")];
        } else {
            std::ranges::for_each(std::array{"mesh", "skin", "weights"}, [&](const char* key) { node.erase(key); });
            forEachAt(node, "extensions", [](Json& extensions) { extensions.erase("EXT_mesh_gpu_instancing"); });
        }
    }
    Json meshes = Json::array();
    for (auto& [old, number] : numbers) {
        number = meshes.size();
        meshes.push_back(json.at("meshes").at(old));
    }
    meshes.empty() ? void(json.erase("meshes")) : void(json["meshes"] = std::move(meshes));
    forEachAt(json, "nodes/*/mesh", [&](Json& mesh) { mesh = numbers.at(mesh); });

    const auto lostItsMesh = [&](Json& reference) {
        const auto found = numbers.find(reference.value("mesh", size_t(-1)));
        reference["mesh"] = found == numbers.end() ? 0 : found->second;
        return found == numbers.end();
    };
    const auto lostItsNode = [&](const Json& reference) { return !drawn.contains(reference.value("node", -1)); };
    const auto prune = [&](const char* path, const char* key, const std::function<bool(Json&)>& goes) {
        forEachAt(json, path, [&](Json& owner) { removeFrom(owner, key, goes); });
    };
    prune("extensions/VRM/blendShapeMaster/blendShapeGroups/*", "binds", lostItsMesh);
    prune("extensions/VRM/firstPerson", "meshAnnotations", lostItsMesh);
    prune("extensions/VRMC_vrm/expressions/*/*", "morphTargetBinds", lostItsNode);
    prune("extensions/VRMC_vrm/firstPerson", "meshAnnotations", lostItsNode);
    prune("animations/*", "channels", [&](Json& channel) {
        return member(channel["target"], "path") == "weights" && lostItsNode(channel["target"]);
    });
    prune("", "animations", [](Json& animation) { return !animation.contains("channels"); });
}

/// The other variants' materials are not drawn.
void keepChosenVariant(Json& json, const Scene& scene) {
    const char* variants = "KHR_materials_variants";
    const Json chosen = scene.materialVariants.indexOf(scene.options.materialVariant);
    forEachAt(json, "meshes/*/primitives/*", [&](Json& primitive) {
        for (const Json& mapping : Json(member(extensionOf(primitive, variants), "mappings"))) {
            if (std::ranges::contains(member(mapping, "variants"), chosen)) {
                primitive["material"] = mapping.at("material");
            }
        }
    });
    for (const char* path : {"extensions", "meshes/*/primitives/*/extensions"}) {
        forEachAt(json, path, [&](Json& extensions) { extensions.erase(variants); });
    }
}

/// Copies an accessor's own elements, and nothing that lies beside or between them.
size_t copyAccessor(GltfFile& source, const Json& index, bool isOfVertices, GltfFile& file) {
    const GltfAccessor elements(source, index);
    Json accessor = source.entry("accessors", index);
    const bool staysSparse = !accessor.contains("bufferView");
    std::ranges::for_each(std::array{"bufferView", "byteOffset", "sparse"},
                          [&](const char* key) { accessor.erase(key); });
    const qsizetype size = elements.size() > 0 ? elements.bytesOf(0).size() : 0;
    // Each vertex must start on a multiple of four bytes.
    const qsizetype padding = isOfVertices && !staysSparse ? (4 - size % 4) % 4 : 0;
    QByteArray bytes;
    std::vector<std::uint32_t> places;
    for (std::uint32_t i = 0; i < elements.size(); ++i) {
        if (!staysSparse || elements.bytesOf(i).count('\0') < size) {
            bytes.append(elements.bytesOf(i)).append(padding, '\0');
            places.push_back(i);
        }
    }
    if (!staysSparse) {
        const size_t view = file.addView(bytes);
        accessor["bufferView"] = view;
        if (isOfVertices) {
            file.json["bufferViews"][view].update({{"byteStride", size + padding}, {"target", 34962}});
        }
    } else if (!places.empty()) {
        const size_t view = file.addView({reinterpret_cast<const char*>(places.data()), qsizetype(4 * places.size())});
        accessor["sparse"] = {{"count", places.size()},
                              {"indices", {{"bufferView", view}, {"componentType", int(GltfComponent::UnsignedInt)}}},
                              {"values", {{"bufferView", file.addView(bytes)}}}};
    }
    file.json["accessors"].push_back(accessor);
    return file.json["accessors"].size() - 1;
}

} // namespace

GltfFile copyOfWhatIsDrawn(GltfFile& source, const CompiledScene& compiled) {
    decompress(source);
    Json json = source.json;
    for (const char* list : {"buffers", "bufferViews", "accessors", "images", "textures", "samplers"}) {
        json.erase(list);
    }
    keepDrawnMeshes(json, compiled);
    keepChosenVariant(json, *compiled.scene);
    removeFrom(json, "extensionsRequired",
               [](Json& name) { return name == "EXT_texture_webp" || name == "KHR_texture_basisu"; });

    GltfFile file;
    std::map<size_t, size_t> copies;
    for (const auto& [path, isOfVertices] : {std::pair("meshes/*/primitives/*/attributes/*", true),
                                             {"meshes/*/primitives/*/targets/*/*", true},
                                             {"meshes/*/primitives/*/indices", false},
                                             {"skins/*/inverseBindMatrices", false},
                                             {"animations/*/samplers/*/input", false},
                                             {"animations/*/samplers/*/output", false},
                                             {"nodes/*/extensions/EXT_mesh_gpu_instancing/attributes/*", false}}) {
        forEachAt(json, path, [&](Json& index) {
            if (index.is_number() && index >= 0) {
                const auto [copy, isNew] = copies.try_emplace(index.get<size_t>());
                index = copy->second = isNew ? copyAccessor(source, index, isOfVertices, file) : copy->second;
            }
        });
    }
    json.update(file.json);
    file.json = std::move(json);
    return file;
}

} // namespace celsmith
