#include "core/export/godot/runner.h"

#include "core/base/files.h"

#include <QDeadlineTimer>
#include <QDir>
#include <QProcess>
#include <QSettings>
#include <QStandardPaths>
#include <QTemporaryDir>

namespace celsmith {

const QStringList& godotRenderers() {
    static const QStringList renderers{"forward_plus", "mobile", "gl_compatibility"};
    return renderers;
}

Result<QString> runGodot(const QStringList& arguments, const Progress& progress) {
    const QDeadlineTimer deadline(std::chrono::minutes(20));
    QProcess godot;
    godot.setProcessChannelMode(QProcess::MergedChannels);
    godot.start(godotProgram(), arguments);
    QString output;
    while (godot.state() != QProcess::NotRunning && !godot.waitForFinished(100)) {
        // After a fault in a script it may never end.
        if (output.contains("ERROR")) {
            godot.kill();
        }
        output += QString::fromUtf8(godot.readAll());
        if (const bool isCancelled = progress && !progress(0); isCancelled || deadline.hasExpired()) {
            godot.kill();
            godot.waitForFinished();
            return failure(isCancelled ? cancellation() : Error(godotProgram() + ": it did not end in 20 minutes"));
        }
    }
    const bool finished =
        godot.error() != QProcess::FailedToStart && godot.exitStatus() == QProcess::NormalExit && godot.exitCode() == 0;
    output += QString::fromUtf8(godot.readAll());
    if (const qsizetype error = output.indexOf("ERROR"); !finished || error >= 0) {
        return failure(godotProgram() + ": " +
                       (error >= 0 ? output.mid(error, 1200)
                        : output.isEmpty()
                            ? godot.errorString()
                            : QString("it ended with status %1: ").arg(godot.exitCode()) + output.right(300))
                           .simplified());
    }
    return output;
}

QString godotProgram() {
    return qEnvironmentVariable("CELSMITH_GODOT",
                                QSettings().value("godot", QStandardPaths::findExecutable("godot")).toString());
}

Result<std::vector<Pictures>> renderInGodot(const std::vector<Export>& exports, const Progress& progress,
                                            const QString& renderer) {
    if (godotProgram().isEmpty()) {
        return failure("Godot was not found: put it on the path, or name it in CELSMITH_GODOT");
    }
    const QTemporaryDir project;
    QStringList scenes;
    Export whole;
    for (Export made : exports) {
        const QString folder = QString("look%1/").arg(scenes.size());
        scenes << "res://" + folder + "main.tscn";
        whole.files["project.godot"] =
            made.starterFiles.take("project.godot").replace("res://main.tscn", scenes.first().toUtf8());
        made.files.insert(made.starterFiles);
        for (const auto& [path, bytes] : made.files.asKeyValueRange()) {
            whole.files[folder + path] = bytes;
        }
    }
    // With two workers, Godot's Mobile renderer can wait for ever for a pipeline of the first frame.
    whole.files["project.godot"] += "\n[threading]\n\nworker_pool/max_threads=8\n";
    whole.files["capture.gd"] = builtInText("resources/export/godot/capture.gd").toUtf8();
    return writeExport(whole, project.path())
        .and_then([&] { return runGodot({"--headless", "--path", project.path(), "--import"}, progress); })
        .and_then([&](const QString&) {
            return runGodot(QStringList{"--path", project.path(), "--rendering-method",
                                        renderer.isEmpty() ? godotRenderers().first() : renderer, "--audio-driver",
                                        "Dummy", "-s", "capture.gd", "--", project.path()} +
                                scenes,
                            progress);
        })
        .transform([&](const QString&) {
            std::vector<Pictures> pictures;
            pictures.reserve(exports.size());
            for (qsizetype i = 0; i < scenes.size(); ++i) {
                pictures.push_back({QImage(project.filePath(QString("%1.png").arg(i))),
                                    QImage(project.filePath(QString("%1-bare.png").arg(i)))});
            }
            return pictures;
        });
}

} // namespace celsmith
