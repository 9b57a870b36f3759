#pragma once

#include "core/compile/compiled_scene.h"
#include "core/export/godot/surface_codes.h"

namespace celsmith::godot {

/// The frame constants and the look's values, which the script packs into one array in this order.
struct ValueLayout {
    QStringList names;
    QList<Type> types;
};

/// The shaders of a screen chain for all renderers, by the names that the runtime knows them by.
QMap<QString, QString> chainShaders(const CompiledScene& compiled, const ScreenPlan& screen, const SurfaceCodes& codes,
                                    const ValueLayout& layout);

/// Whether, in the Compatibility renderer, the chain needs more than its last pass can read from the game's depth.
bool drawsGeometry(const Look& look, const ScreenPlan& screen);

} // namespace celsmith::godot
