#include "app/job.h"
#include "core/export/targets.h"
#include "core/files.h"
#include "core/look/library.h"
#include "core/look/look_file.h"

namespace celsmith {
namespace {

Result<> write(const QCommandLineParser& parser, const Job& job, const QString& target, const Export& made,
               const QString& path) {
    if (exportTargets()[target].suffix) {
        return QFileInfo(path) == QFileInfo(job.scene->path) && !parser.isSet("force")
                   ? failure(path + ": is the model itself. Give --force to replace it.")
                   : writeAtomically(path, made.files.first());
    }
    const QStringList conflicts = parser.isSet("force") ? QStringList() : filesAtRisk(made, path);
    if (!conflicts.isEmpty()) {
        return failure(QString("%1: holds files that Celsmith did not write, or that were edited since: %2. Choose "
                               "another folder, or give --force to replace them.")
                           .arg(path, conflicts.mid(0, 5).join(", ")));
    }
    return writeExport(made, path);
}

Outcome<> exportStage(const QCommandLineParser& parser, Job job, const QString& target, const QString& path) {
    job.still.view = "final";
    return withRenderer(parser, job, [&](StillRenderer& renderer, Device&) {
        // A copy, since the renderer goes on to other pictures.
        const Stage stage = renderer.stage();
        return makeExport(target, {stage, job.camera, job.still.size,
                                   QDir(QFileInfo(path).absoluteFilePath()).dirName(), painterOf(renderer)})
            .and_then([&](const Export& made) {
                for (const ExportNote& note : exportNotes(target, stage)) {
                    printOut(note.text() + '\n');
                }
                return write(parser, job, target, made, path);
            });
    });
}

Outcome<> exportPreset(const QCommandLineParser& parser, const QString& target, const QString& path) {
    if (parser.isSet("look") || (target == "json" && parser.isSet("set"))) {
        return wrongCall("--preset takes the place of --look, and goes to json as it is");
    }
    return orFail(findPreset(parser.value("preset"))).and_then([&](const Look& preset) {
        return target == "json" ? orFail(saveLook(preset, path))
                                : readJob(parser, ModelUse::Always, &preset).and_then([&](const Job& job) {
                                      return exportStage(parser, job, target, path);
                                  });
    });
}

Outcome<> exportLook(const QCommandLineParser& parser) {
    const QString path = parser.value("output");
    return choiceOption(parser, "to", QStringList("json") + exportTargets().keys(), {})
        .and_then([&](const QString& target) -> Outcome<> {
            if (path.isEmpty()) {
                return wrongCall("-o PATH is needed");
            }
            if (parser.isSet("preset")) {
                return exportPreset(parser, target, path);
            }
            return readJob(parser, target == "json" ? ModelUse::OnlyIfGiven : ModelUse::Always)
                .and_then([&](const Job& job) {
                    return target == "json" ? orFail(saveLook(job.look, path)) : exportStage(parser, job, target, path);
                });
        });
}

} // namespace

Command exportCommand() {
    const QList<QCommandLineOption> own{
        {"to", "json for a look file, or  " + exportTargets().keys().join(", ") + '.', "TARGET"},
        {{"o", "output"}, "The file or folder to write.", "PATH"},
        {"preset", "Exports one preset alone, such as rig/sunset, on MODEL or else on a ball.", "NAME|FILE"},
        {"force", "Replaces files in the folder that Celsmith did not write, or that were edited since."}};
    return {"export",
            "[MODEL]",
            "Writes the look as JSON, or as a project for an engine.",
            own + jobOptions(),
            Command::Needs::Graphics,
            exportLook};
}

} // namespace celsmith
