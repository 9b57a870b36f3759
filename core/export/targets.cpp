#include "core/export/targets.h"

#include "core/export/godot/godot.h"

namespace celsmith {

const QMap<QString, ExportTarget>& exportTargets() {
    static const QMap<QString, ExportTarget> targets{{"godot", {"Godot 4", exportGodot}}};
    return targets;
}

} // namespace celsmith
