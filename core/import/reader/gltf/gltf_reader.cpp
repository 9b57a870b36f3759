#include "core/import/reader/gltf/gltf_reader.h"

#include "core/import/gltf_decoding.h"
#include "core/import/reader/assimp/assimp_reader.h"
#include "core/import/reader/gltf/gltf_clips.h"
#include "core/import/reader/gltf/gltf_meshes.h"
#include "core/import/reader/gltf/gltf_textures.h"
#include "core/import/reader/gltf/vrm.h"
#include "core/import/reader/memory_limit.h"

namespace celsmith {
namespace {

void noteExtensions(const GltfFile& file, SceneBuilder& builder) {
    static const QStringList shown{"EXT_mesh_gpu_instancing",
                                   "EXT_meshopt_compression",
                                   "EXT_texture_webp",
                                   "KHR_animation_pointer",
                                   "KHR_draco_mesh_compression",
                                   "KHR_lights_punctual",
                                   "KHR_materials_emissive_strength",
                                   "KHR_materials_pbrSpecularGlossiness",
                                   "KHR_materials_unlit",
                                   "KHR_materials_variants",
                                   "KHR_mesh_quantization",
                                   "KHR_meshopt_compression",
                                   "KHR_node_visibility",
                                   "KHR_texture_transform",
                                   "MSFT_texture_dds",
                                   "VRM",
                                   "VRMC_materials_mtoon",
                                   "VRMC_vrm"};
    static const QMap<QString, QString> standIns{
        {"KHR_materials_transmission", "is shown as plain transparency"},
        {"KHR_materials_sheen", "shows only as the colour of a black material"},
        {"KHR_texture_basisu", "is not shown; fallback images are used if there are any"}};
    for (const char* list : {"extensionsUsed", "extensionsRequired"}) {
        for (const Json& entry : member(file.json, list)) {
            if (const QString name = entry.get<QString>().left(80); !shown.contains(name)) {
                builder.note(QString("the extension %1 %2").arg(name, standIns.value(name, "is not shown")));
            }
        }
    }
}

} // namespace

void readGltf(const QString& path, SceneBuilder& builder) {
    GltfFile file(path);
    if (valueOr(member(file.json, "asset"), "version", QString()).startsWith('1')) {
        readThroughAssimp(path, builder);
        return;
    }
    for (const Json& buffer : member(file.json, "buffers")) {
        if (const auto uri = valueOr<std::string>(buffer, "uri", "data:"); !uri.starts_with("data:")) {
            allowMemoryForFile(QFileInfo(file.pathOf(uri)).size());
        }
    }
    noteExtensions(file, builder);
    decompress(file);
    builder.report(0.2);
    const GltfNodes nodes = addGltfNodes(file, builder);
    addGltfLightsAndCameras(file, builder);
    addGltfMeshes(file, nodes, builder);
    addGltfClips(file, nodes, builder);
    addVrm(file, nodes, builder);
    builder.finish();
    builder.scene.sidecarFiles = file.filesRead();
}

} // namespace celsmith
