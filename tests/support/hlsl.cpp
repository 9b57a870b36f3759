#include "tests/support/hlsl.h"

#include "tests/support/test.h"

#include <QProcess>
#include <QStandardPaths>

namespace celsmith {

bool hasGlslang() {
    return !QStandardPaths::findExecutable("glslang").isEmpty();
}

Result<QByteArray> compileHlsl(const QString& source, const QString& stage, const QString& entry) {
    QProcess glslang;
    glslang.setProcessChannelMode(QProcess::MergedChannels);
    glslang.start("glslang", {"-D", "-V", "-Od", "--auto-map-bindings", "-S", stage, "-e", entry, "-I" + scratch({}),
                              "-o", scratch("shader.spv"), writeScratch("shader.hlsl", source.toUtf8())});
    glslang.waitForFinished(120'000);
    const QString output = QString::fromUtf8(glslang.readAllStandardOutput());
    // A missing entry point is only a warning.
    if (glslang.exitStatus() != QProcess::NormalExit || glslang.exitCode() != 0 ||
        output.contains("Entry point not found")) {
        return failure(entry + ": " + output);
    }
    return bytesOf(scratch("shader.spv"));
}

} // namespace celsmith
