#include "core/export/targets.h"

#include "core/base/files.h"
#include "core/export/blender/blender_export.h"
#include "core/export/common/image_files.h"
#include "core/export/custom/custom.h"
#include "core/export/gltf/mtoon_export.h"
#include "core/export/gltf/mtoon_losses.h"
#include "core/export/godot/godot.h"
#include "core/export/three/three.h"
#include "core/export/unity/unity.h"
#include "core/export/unreal/unreal.h"
#include "core/shot/model_setup.h"

#include <QFileInfo>

namespace celsmith {
namespace {

std::vector<ExportNote> notesOnMToon(const CompiledScene& compiled) {
    std::vector<ExportNote> notes = mtoonNotes(compiled);
    notes.append_range(mtoonLosses(compiled));
    return notes;
}

void prepareTextures(const CompiledScene& compiled) {
    for (const CompiledMaterial& material : compiled.materials()) {
        for (const Sampler& sampler : material.plan.bindings.samplers) {
            if (sampler.image) {
                prepareFileOf(sampler.image);
            }
        }
    }
}

Result<QMap<QString, QByteArray>> referencePictures(const ExportTarget& target, const ExportRequest& request) {
    QMap<QString, QByteArray> files;
    if (target.suffix || !request.paint) {
        return files;
    }
    for (const auto& [file, samples] : target.references.asKeyValueRange()) {
        const Result<QImage> picture =
            request.paint(request.compiled.look, request.compiled.scene, request.camera, request.size, samples);
        if (!picture) {
            return failure(picture.error());
        }
        files[file] = encodePicture(*picture);
    }
    return files;
}

} // namespace

const QMap<QString, ExportTarget>& exportTargets() {
    static const QMap<QString, ExportTarget> targets{
        {"godot", {.label = "Godot 4", .make = exportGodot, .ownNotes = godotNotes, .hasLiveLink = true}},
        {"blender", {.label = "Blender 5.2", .make = exportBlender, .ownNotes = blenderNotes}},
        {"three", {.label = "three.js", .make = exportThree, .hasLiveLink = true}},
        {"unity", {.label = "Unity 6 URP", .make = exportUnity, .references = {{referencePicture, 1}}}},
        {"unreal",
         {.label = "Unreal 5",
          .make = exportUnreal,
          .references = {{referencePicture, 4}, {"reference_unsmoothed.png", 1}}}},
        {"custom", {"Your own engine", exportCustom}},
        {"gltf", {"glTF or VRM, with MToon", exportMToon, mtoonSuffix, notesOnMToon}}};
    return targets;
}

std::vector<ExportNote> exportNotes(const QString& target, const CompiledScene& compiled) {
    const auto own = exportTargets()[target].ownNotes;
    std::vector<ExportNote> notes = own ? own(compiled) : notesFor(Host::named(target), compiled);
    notes.append_range(noticesFor(compiled));
    std::ranges::stable_sort(notes, {}, &ExportNote::fidelity);
    return notes;
}

Result<Export> makeExport(const QString& target, const ExportRequest& request) {
    if (!exportTargets()[target].suffix && !request.isLossless) {
        prepareTextures(request.compiled);
    }
    // Drawn first, while the textures are encoded.
    const auto references = referencePictures(exportTargets()[target], request);
    Result<Export> made = references.and_then([&](const auto&) { return exportTargets()[target].make(request); });
    if (!made) {
        return made;
    }
    const Scene& scene = *request.compiled.scene;
    made->target = target;
    made->model = scene.path.isEmpty() ? scene.objects.front().name : scene.path;
    made->inputs = sourceFiles(request.compiled.look, scene) + request.lookFiles;
    made->files.insert(*references);
    return made;
}

Result<> checkExportPath(const QString& target, const Scene& scene, const QString& path) {
    const QString suffix = '.' + QFileInfo(path).suffix().toLower();
    if (const auto suffixFor = exportTargets()[target].suffix) {
        // A VRM is also a GLB.
        if (suffix == ".glb" || suffix == suffixFor(scene)) {
            return {};
        }
        return failure(
            QString("%1: %2 writes a %3 file%4")
                .arg(path, target, suffixFor(scene), suffix == ".vrm" ? "; only a VRM model gives a VRM" : ""));
    }
    static const QStringList ofFiles{".fbx", ".glb",  ".gltf",         ".html", ".json", ".obj",
                                     ".png", ".tscn", ".unitypackage", ".vrm",  ".zip"};
    if (const QFileInfo place(path); place.isFile() || (!place.exists() && ofFiles.contains(suffix))) {
        return failure(QString("%1: %2 writes a folder, and not a file").arg(path, target));
    }
    return {};
}

} // namespace celsmith
