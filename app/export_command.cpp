#include "app/job.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/export/targets.h"
#include "core/look/io/look_file.h"
#include "core/look/presets/library.h"
#include "core/shot/model_setup.h"

namespace celsmith {
namespace {

Result<> write(const QCommandLineParser& parser, const QString& target, const Export& made, const QString& path) {
    if (exportTargets()[target].suffix) {
        return writeExportFile(made, path);
    }
    FolderSurvey found = surveyFolder(made, path);
    if (parser.isSet("force")) {
        found.edited.clear();
    } else if (!found.atRisk.isEmpty()) {
        const QString whose = found.holdsAnother
                                  ? "the export of another model or target, whose files would be replaced"
                                  : "files that Celsmith did not write";
        return failure(QString("%1: holds %2: %3. Choose another folder, or give --force to replace them.")
                           .arg(path, whose, briefList(found.atRisk)));
    }
    return writeExport(made, path, parser.isSet("force") ? EditedFiles::Replace : EditedFiles::Spare).transform([&] {
        std::ranges::for_each(found.notices(), printWarning);
    });
}

/// A look may be saved onto the file that it came from, and onto nothing else that it reads.
Outcome<> exportJson(const Look& look, const Scene& scene, const QString& path) {
    return orFail(checkSparesInputs({path}, sourceFiles(look, scene) << look.model.value_or("")).and_then([&] {
        return saveLook(look, path);
    }));
}

Outcome<> exportCompiled(const QCommandLineParser& parser, RenderJob job, const QString& target, const QString& path) {
    if (const auto fits = checkExportPath(target, *job.scene, path); !fits) {
        return wrongCall("-o " + fits.error().message);
    }
    job.still = {.size = job.still.size};
    job.lookFiles << parser.value("preset");
    return withRenderer(parser, job, [&](StillRenderer& renderer, Device&) {
        // A copy, since the renderer goes on to other pictures.
        const CompiledScene compiled = renderer.compiled();
        return makeExport(target,
                          {compiled, job.camera, job.still.size, QDir(QFileInfo(path).absoluteFilePath()).dirName(),
                           painterOf(renderer), job.lookFiles, parser.isSet("lossless")})
            .and_then([&](const Export& made) {
                for (const ExportNote& note : exportNotes(target, compiled)) {
                    // The warnings among them have been printed.
                    printOut(std::ranges::contains(compiled.plan->problems, note.reason, &Error::message)
                                 ? QString()
                                 : note.text() + '\n');
                }
                return write(parser, target, made, path);
            });
    });
}

Outcome<> exportPreset(const QCommandLineParser& parser, const QString& target, const QString& path) {
    if (parser.isSet("look") || (target == "json" && parser.isSet("set"))) {
        return wrongCall("--preset takes the place of --look, and goes to json as it is");
    }
    return orFail(findPreset(parser.value("preset"))).and_then([&](const Look& preset) {
        return target == "json" ? exportJson(preset, {}, path)
                                : readJob(parser, ModelUse::Always, &preset).and_then([&](const RenderJob& job) {
                                      return exportCompiled(parser, job, target, path);
                                  });
    });
}

Outcome<> exportEachModel(const QCommandLineParser& parser, const QString& target, const QString& path) {
    if ((target != "godot" && target != "unity") || parser.isSet("preset") || parser.isSet("add")) {
        return wrongCall("several models go only --to godot or unity, and without --preset or --add");
    }
    Outcome<> done;
    for (const QString& model : parser.positionalArguments()) {
        done = done.and_then([&] { return readJobOn(model, parser); }).and_then([&](const RenderJob& job) {
            printOut(model + ":\n");
            return exportCompiled(parser, job, target, path);
        });
    }
    return done;
}

Outcome<> exportLook(const QCommandLineParser& parser) {
    const QString path = parser.value("output");
    return choiceOption(parser, "to", QStringList("json") + exportTargets().keys(), {})
        .and_then([&](const QString& target) -> Outcome<> {
            if (path.isEmpty()) {
                return wrongCall("-o PATH is needed");
            }
            if (target == "json" && !path.endsWith(".json", Qt::CaseInsensitive)) {
                return wrongCall(QString("-o %1: json writes a %2 file").arg(path, lookFileSuffix));
            }
            if (parser.positionalArguments().size() > 1) {
                return exportEachModel(parser, target, path);
            }
            if (parser.isSet("preset")) {
                return exportPreset(parser, target, path);
            }
            return readJob(parser, target == "json" ? ModelUse::OnlyIfGiven : ModelUse::Always)
                .and_then([&](const RenderJob& job) {
                    return target == "json" ? exportJson(job.look, job.scene ? *job.scene : Scene(), path)
                                            : exportCompiled(parser, job, target, path);
                });
        });
}

} // namespace

Command exportCommand() {
    const QList<QCommandLineOption> own{
        {"to", "json for a look file, or  " + exportTargets().keys().join(", ") + '.', "TARGET"},
        {{"o", "output"}, "The file or folder to write.", "PATH"},
        {"preset", "Exports one preset alone, such as rig/sunset, on MODEL or else on a ball.", "NAME|FILE"},
        {"lossless", "For Godot, Unity and Unreal: no compressed textures; in Godot, no simpler meshes at a distance."},
        {"force", "Replaces files in the folder that are not from this export, or that were edited since."}};
    return {"export",
            "[MODEL...]",
            "Writes the look as JSON, or as a project for an engine.",
            own + jobOptions(),
            Command::Needs::Graphics,
            exportLook};
}

} // namespace celsmith
