#pragma once

#include "core/look/presets/library.h"

#include <QMimeData>

namespace celsmith {

struct DraggedPreset : QMimeData {
    explicit DraggedPreset(Preset dragged) : preset(std::move(dragged)) {
        setData("application/x-celsmith-preset", preset.name.toUtf8());
    }

    Preset preset;
};

} // namespace celsmith
