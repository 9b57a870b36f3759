#include "tests/support/test.h"

#include "core/base/files.h"
#include "render/gpu/device.h"
#include "tests/support/shot.h"
#include "ui/controls/theme.h"

#include <QApplication>
#include <QSettings>
#include <QTemporaryDir>

#ifdef __SANITIZE_ADDRESS__
/// What OpenGL's driver keeps for good would look lost once it is unloaded, and its loader has no switch for that.
extern "C" int dlclose(void* /*library*/) {
    return 0;
}
#endif

namespace celsmith {

QString scratch(const QString& name) {
    static const QTemporaryDir folder;
    return folder.filePath(name);
}

QString writeScratch(const QString& name, const QByteArray& bytes) {
    must(writeAtomically(scratch(name), bytes));
    return scratch(name);
}

QByteArray bytesOf(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QProcessEnvironment bareEnvironment() {
    QProcessEnvironment environment;
    environment.insert("HOME", scratch("home"));
    for (const char* name : {"ASAN_OPTIONS", "LSAN_OPTIONS", "VK_LOADER_DISABLE_DYNAMIC_LIBRARY_UNLOADING"}) {
        environment.insert(name, qEnvironmentVariable(name));
    }
    return environment;
}

QString realModel(const QString& path) {
    return QDir(qEnvironmentVariable("CELSMITH_MODELS", CELSMITH_SOURCE "/../shared/models")).filePath(path);
}

void keepPicture(const QImage& picture, const QString& label) {
    if (const QString folder = qEnvironmentVariable("CELSMITH_PICTURES"); !folder.isEmpty()) {
        const QString row = QString(QTest::currentDataTag()).replace('/', ' ');
        picture.save(QString("%1/%2 %3 %4.png").arg(folder, QTest::currentTestFunction(), row, label));
    }
}

int runAsTest(const std::function<int()>& work, int argc, char** argv) {
    QStandardPaths::setTestModeEnabled(true);
    qputenv("XDG_CONFIG_HOME", scratch("config").toLocal8Bit());
    qputenv("XDG_DATA_HOME", scratch("data").toLocal8Bit());
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    prepareGraphics();
    const QApplication application(argc, argv);
#ifndef Q_OS_LINUX
    // These systems heed no variable, and test mode keeps its folders from one run to the next.
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, scratch("config"));
    QDir(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation)).removeRecursively();
    QDir(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery").removeRecursively();
#endif
    theme::apply();
    const int failures = work();
    closeDevices();
    return failures;
}

} // namespace celsmith
