#include "app/bundle.h"

#include <QDir>
#include <QFileInfo>

namespace celsmith {

void adoptBundle() {
#ifdef Q_OS_LINUX
    const QDir data(QFileInfo("/proc/self/exe").canonicalPath() + "/../share/celsmith");
    for (const auto& [variable, name] : {std::pair("FONTCONFIG_FILE", "fonts.conf"),
                                         {"XKB_CONFIG_ROOT", "xkb"},
                                         {"CELSMITH_SOFTWARE_VULKAN", "software_vulkan.json"}}) {
        if (data.exists(name) && !qEnvironmentVariableIsSet(variable)) {
            qputenv(variable, QFile::encodeName(QDir::cleanPath(data.filePath(name))));
        }
    }
#endif
}

} // namespace celsmith
