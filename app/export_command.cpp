#include "app/job.h"
#include "core/export/targets.h"
#include "core/look/look_file.h"

namespace celsmith {
namespace {

Result<> exportFolder(const QCommandLineParser& parser, const Job& job, const QString& target, const QString& folder) {
    ImageCache images;
    return stageLook(job.look, job.scene, images).and_then([&](const Stage& stage) {
        return reportOn(stage).and_then([&] {
            const Export made = exportTargets()[target].make(stage, job.camera, job.still.size);
            for (const QString& note : made.notes) {
                printWarning(note);
            }
            const QStringList conflicts = parser.isSet("force") ? QStringList() : filesAtRisk(made, folder);
            if (!conflicts.isEmpty()) {
                return Result<>(
                    failure(QString("%1: holds files that Celsmith did not write, or that were edited since: "
                                    "%2. Choose another folder, or give --force to replace them.")
                                .arg(folder, conflicts.mid(0, 5).join(", "))));
            }
            return writeExport(made, folder);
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
            return readJob(parser, target == "json" ? ModelUse::OnlyIfGiven : ModelUse::Always)
                .and_then([&](const Job& job) {
                    return orFail(target == "json" ? saveLook(job.look, path)
                                                   : exportFolder(parser, job, target, path));
                });
        });
}

} // namespace

Command exportCommand() {
    const QList<QCommandLineOption> own{
        {"to", "json for one look file; for a folder: " + exportTargets().keys().join(", ") + '.', "TARGET"},
        {{"o", "output"}, "The file or folder to write.", "PATH"},
        {"force", "Replaces files in the folder that Celsmith did not write, or that were edited since."}};
    return {"export",
            "[MODEL]",
            "Writes the look as JSON, or as a project for an engine.",
            own + jobOptions(),
            Command::Needs::Nothing,
            exportLook};
}

} // namespace celsmith
