#include "core/export/blender/blender_runner.h"

#include "core/base/blender.h"
#include "core/base/files.h"

#include <QProcess>
#include <QTemporaryDir>

namespace celsmith {

Result<QString> runBlenderScript(const QString& script, const QStringList& arguments, const Progress& progress) {
    if (blenderProgram().isEmpty()) {
        return failure("Blender was not found: put it on the path, or name it in CELSMITH_BLENDER");
    }
    QProcess process;
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.start(blenderProgram(),
                  QStringList{"-b", "--factory-startup", "--python-exit-code", "1", "-P", script, "--"} + arguments);
    while (process.state() != QProcess::NotRunning && !process.waitForFinished(100)) {
        if (progress && !progress(0)) {
            process.kill();
            process.waitForFinished();
            return failure(cancellation());
        }
    }
    QString output = QString::fromUtf8(process.readAll());
    if (process.error() == QProcess::FailedToStart) {
        return failure(blenderProgram() + ": " + process.errorString());
    }
    if (process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0) {
        return failure(
            QString("%1: it ended with status %2: %3")
                .arg(blenderProgram(), QString::number(process.exitCode()), output.right(1200).simplified()));
    }
    return output;
}

Result<std::vector<Pictures>> renderInBlender(const std::vector<Export>& exports, bool wantsBare,
                                              const Progress& progress) {
    const QTemporaryDir home;
    Export whole{{{"capture.py", builtInText("resources/export/blender/capture.py").toUtf8()}}};
    QStringList folders;
    for (const Export& made : exports) {
        const QString folder = QString("look%1/").arg(folders.size());
        folders << home.filePath(folder);
        for (const auto& [path, bytes] : made.files.asKeyValueRange()) {
            whole.files[folder + path] = bytes;
        }
    }
    return writeExport(whole, home.path())
        .and_then([&] {
            return runBlenderScript(home.filePath("capture.py"),
                                    (wantsBare ? QStringList("--bare") : QStringList()) + folders, progress);
        })
        .transform([&](const QString&) {
            std::vector<Pictures> pictures;
            for (const QString& folder : folders) {
                pictures.push_back({QImage(folder + "lined.png"), QImage(folder + "bare.png")});
            }
            return pictures;
        });
}

} // namespace celsmith
