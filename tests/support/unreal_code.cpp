#include "tests/support/unreal_code.h"

#include "tests/support/test.h"

#include <QProcess>
#include <QStandardPaths>

namespace celsmith {

bool hasUnrealTools() {
    return !QStandardPaths::findExecutable("python3").isEmpty() &&
           !QStandardPaths::findExecutable("clang-22").isEmpty();
}

QString folderOf(const Export& made) {
    static int count = 0;
    const QString folder = scratch(QString("unreal %1").arg(++count));
    must(writeExport(made, folder));
    return folder;
}

Result<QString> runInUnrealStandIn(const QString& scenario, const QStringList& arguments) {
    QProcess python;
    python.setProcessChannelMode(QProcess::MergedChannels);
    // It must leave no bytecode among the sources, and must not be told to skip its assertions.
    python.start("python3",
                 QStringList{"-B", "-E", CELSMITH_SOURCE "/tests/engines/unreal/scenarios.py", scenario} + arguments);
    const bool hasFinished = python.waitForFinished(300'000);
    QString output = QString::fromUtf8(python.readAllStandardOutput());
    if (!hasFinished || python.exitStatus() != QProcess::NormalExit || python.exitCode() != 0) {
        return failure(scenario + ": " + output);
    }
    return output;
}

Result<QString> buildInUnrealStandIn(const Export& made) {
    return runInUnrealStandIn("builds", {folderOf(made)});
}

} // namespace celsmith
