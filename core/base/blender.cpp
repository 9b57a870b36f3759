#include "core/base/blender.h"

#include <QSettings>
#include <QStandardPaths>

namespace celsmith {

QString blenderProgram() {
    return qEnvironmentVariable("CELSMITH_BLENDER",
                                QSettings().value("blender", QStandardPaths::findExecutable("blender")).toString());
}

} // namespace celsmith
