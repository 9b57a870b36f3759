#include "core/export/targets.h"

#include "core/export/godot/godot.h"
#include "core/export/mtoon_export.h"
#include "core/export/three.h"
#include "core/export/unity/unity.h"
#include "core/export/unreal/unreal.h"
#include "core/files.h"

namespace celsmith {

const QMap<QString, ExportTarget>& exportTargets() {
    static const QMap<QString, ExportTarget> targets{
        {"godot", {"Godot 4", exportGodot}},
        {"three", {"three.js", exportThree}},
        {"unity", {"Unity 6 URP", exportUnity}},
        {"unreal", {"Unreal 5", exportUnreal}},
        {"gltf", {"glTF or VRM, with MToon", exportMToon, mtoonSuffix, mtoonNotes}}};
    return targets;
}

std::vector<ExportNote> exportNotes(const QString& target, const Stage& stage) {
    const auto further = exportTargets()[target].furtherNotes;
    std::vector<ExportNote> notes = further ? further(stage) : std::vector<ExportNote>();
    notes.append_range(notesFor(target, stage));
    return notes;
}

Result<Export> makeExport(const QString& target, const ExportJob& job) {
    constexpr int referenceSamples = 4;
    Result<Export> made = exportTargets()[target].make(job);
    if (!made || exportTargets()[target].suffix) {
        return made;
    }
    return job.paint(job.stage.look, job.stage.scene, job.camera, job.size, referenceSamples)
        .transform([&](const QImage& picture) {
            made->files["reference.png"] = encodePng(picture);
            return std::move(*made);
        });
}

} // namespace celsmith
