#pragma once

#include "core/export/export.h"
#include "core/shading/stage.h"

namespace celsmith {

struct ExportTarget {
    QString label;
    Export (*make)(const Stage& stage, const Camera& camera, QSize size);
};

/// By the name that `--to` takes.
const QMap<QString, ExportTarget>& exportTargets();

} // namespace celsmith
