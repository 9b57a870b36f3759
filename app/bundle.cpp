#include "app/bundle.h"

#include "core/base/files.h"

#include <QDir>
#include <QFileInfo>
#include <QFontDatabase>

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

void adoptBundledFont() {
    // On Linux, the package's fonts.conf names its folder.
#ifdef Q_OS_WIN
    const int font = QFontDatabase::addApplicationFont(installedFile("fonts/DroidSansFallbackFull.ttf"));
    for (const QString& family : QFontDatabase::applicationFontFamilies(font)) {
        for (const auto script : {QChar::Script_Han, QChar::Script_Hiragana, QChar::Script_Katakana}) {
            QFontDatabase::addApplicationFallbackFontFamily(script, family);
        }
    }
#endif
}

} // namespace celsmith
