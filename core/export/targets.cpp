#include "core/export/targets.h"

#include "core/export/godot/godot.h"
#include "core/export/mtoon_export.h"
#include "core/export/three.h"

namespace celsmith {

const QMap<QString, ExportTarget>& exportTargets() {
    static const QMap<QString, ExportTarget> targets{
        {"godot", {"Godot 4", exportGodot}},
        {"three", {"three.js", exportThree}},
        {"gltf", {"glTF or VRM, with MToon", exportMToon, mtoonSuffix, mtoonNotes}}};
    return targets;
}

std::vector<ExportNote> exportNotes(const QString& target, const Stage& stage) {
    const auto further = exportTargets()[target].furtherNotes;
    std::vector<ExportNote> notes = further ? further(stage) : std::vector<ExportNote>();
    notes.append_range(notesFor(target, stage));
    return notes;
}

} // namespace celsmith
