#include "core/export/gltf/mtoon_export.h"

#include "core/export/common/glb_writer.h"
#include "core/export/common/material_names.h"
#include "core/export/gltf/gltf_pruning.h"
#include "core/export/gltf/mtoon_bake.h"
#include "core/export/gltf/mtoon_writer.h"
#include "core/import/images.h"

namespace celsmith {
namespace {

bool isVrm(const Scene& scene) {
    // With others beside it, it is written as a plain glTF scene.
    return scene.path.endsWith(".vrm", Qt::CaseInsensitive) && scene.models.empty();
}

/// A VRM names its thumbnail by a texture in version 0.x, and by an image in 1.0.
void copyThumbnail(GltfFile& source, GltfFile& file, MToonWriter& writer) {
    const bool isOlder = source.uses("VRM");
    const char* version = isOlder ? "VRM" : "VRMC_vrm";
    const char* key = isOlder ? "texture" : "thumbnailImage";
    const Json index = member(member(extensionOf(source.json, version), "meta"), key);
    if (index.is_null()) {
        return;
    }
    file.json["extensions"][version]["meta"].erase(key);
    if (index < 0 || index >= member(source.json, isOlder ? "textures" : "images").size()) {
        return;
    }
    // One in another file is left there.
    const Json& image = source.entry("images", isOlder ? source.entry("textures", index).at("source") : index);
    if (const auto decoded = decodeImage(
            image.contains("bufferView") ? source.bufferView(image["bufferView"]).toByteArray() : QByteArray(),
            "Thumbnail")) {
        const size_t texture = writer.texture({decoded->asColor});
        file.json["extensions"][version]["meta"][key] =
            isOlder ? Json(texture) : Json(file.json["textures"][texture]["source"]);
    }
}

/// `materials` has the MToon of each compiled material.
GltfFile rewrittenVrm(const CompiledScene& compiled, const std::vector<ModelMaterial>& materials) {
    GltfFile source(compiled.scene->path);
    GltfFile file = copyOfWhatIsDrawn(source, compiled);
    MToonWriter writer(file);
    const auto uses = mainUses(compiled);
    for (size_t i = 0; i < member(source.json, "materials").size(); ++i) {
        // One that is not drawn keeps only its place and its name, which expressions refer to.
        const QString name = compiled.scene->materials.at(i).name;
        const CompiledMaterial* shaded = uses.value(name);
        ModelMaterial fitted = shaded ? materials[size_t(shaded - compiled.materials().data())] : ModelMaterial();
        fitted.name = source.json["materials"][i].value("name", name);
        const Json material = writer.gltfMaterial(fitted);
        file.json["materials"][i] = material;
        if (file.uses("VRM")) {
            const Json properties = writer.version0(fitted);
            file.json["extensions"]["VRM"]["materialProperties"][i] = properties;
        }
    }
    copyThumbnail(source, file, writer);
    return file;
}

GltfFile newFile(const CompiledScene& compiled, const std::vector<ModelMaterial>& materials) {
    QStringList numbers;
    for (const Draw& draw : compiled.draws()) {
        numbers << QString::number(draw.material);
    }
    GltfFile file = writeGltf(compiled, numbers);
    MToonWriter writer(file);
    numbers.removeDuplicates();
    for (qsizetype i = 0; i < numbers.size(); ++i) {
        const Json material = writer.gltfMaterial(materials[numbers[i].toULong()]);
        file.json["materials"][size_t(i)] = material;
    }
    return file;
}

} // namespace

QString mtoonSuffix(const Scene& scene) {
    return isVrm(scene) ? ".vrm" : ".glb";
}

Result<Export> exportMToon(const ExportRequest& request) {
    const CompiledScene& compiled = request.compiled;
    std::vector<ModelMaterial> materials;
    for (const CompiledMaterial& shaded : compiled.materials()) {
        const auto made = shaded.plan.isBackdrop ? ModelMaterial() : bakeMToon(request, shaded);
        if (!made) {
            return failure(made.error());
        }
        materials.push_back(*made);
    }
    try {
        return Export{.files = {{"model" + mtoonSuffix(*compiled.scene),
                                 (isVrm(*compiled.scene) ? rewrittenVrm(compiled, materials)
                                                         : newFile(compiled.withoutGround(), materials))
                                     .toGlb()}}};
    } catch (const std::exception& error) {
        return failure(compiled.scene->path + ": cannot be read again: " + QString::fromUtf8(error.what()));
    }
}

std::vector<ExportNote> mtoonNotes(const CompiledScene& compiled) {
    std::vector<ExportNote> notes;
    for (const QString& term : compiled.scene->licence) {
        notes.push_back({ExportNote::Notice, {}, "the VRM's licence terms: " + term});
    }
    if (!isVrm(*compiled.scene)) {
        return notes;
    }
    const auto uses = mainUses(compiled);
    for (const CompiledMaterial& material : compiled.materials()) {
        if (const CompiledMaterial* main = uses.value(material.modelMaterial);
            main && main->lookMaterial != material.lookMaterial) {
            notes.push_back({ExportNote::Dropped, material.lookMaterial,
                             QString("a VRM keeps its own meshes, so all of \"%1\" takes %2")
                                 .arg(material.modelMaterial, main->lookMaterial)});
        }
    }
    const Look& look = compiled.look;
    if (!look.blendShapes.isEmpty() || !look.clip.isEmpty() || look.setup != Look().setup) {
        notes.push_back({ExportNote::Dropped, {}, "a VRM keeps its own pose and scale"});
    }
    return notes;
}

} // namespace celsmith
