#include "tests/support/blender_script.h"

#include "core/base/blender.h"
#include "tests/support/test.h"

#include <QProcess>

namespace celsmith {

Result<> callBlender(const QStringList& arguments) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("BLENDER_USER_RESOURCES", scratch("blender settings"));
    environment.insert("XDG_CACHE_HOME", scratch("cache"));
    QDir().mkpath(scratch("blender settings"));
    QProcess blender;
    blender.setProcessEnvironment(environment);
    blender.setProcessChannelMode(QProcess::MergedChannels);
    blender.start(blenderProgram(), arguments);
    const bool succeeded =
        blender.waitForFinished(600'000) && blender.exitStatus() == QProcess::NormalExit && blender.exitCode() == 0;
    return succeeded ? Result<>() : failure("Blender failed: " + QString::fromUtf8(blender.readAll()).right(3000));
}

Result<> runBlenderScript(const QString& name, const QStringList& arguments) {
    return callBlender(QStringList{"--background", "--disable-autoexec", "--python-exit-code", "1", "--python",
                                   CELSMITH_SOURCE "/tests/engines/blender_in/" + name, "--"} +
                       arguments);
}

QString writeProgram(const QString& name, const QString& commands) {
    QString path = writeScratch(name, "#!/bin/sh\n" + commands.toUtf8() + '\n');
    QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    return path;
}

} // namespace celsmith
