#include "app/job.h"
#include "core/base/files.h"
#include "core/base/json.h"
#include "core/export/blender/blender_export.h"
#include "core/export/blender/blender_runner.h"
#include "core/export/godot/godot.h"
#include "core/export/godot/runner.h"
#include "render/output/match.h"

namespace celsmith {
namespace {

/// Godot gives a second picture, with its compression.
Result<std::vector<Pictures>> picturesOf(const QString& target, ExportRequest request, const QString& godotRenderer) {
    if (target == "blender") {
        return exportBlender(request).and_then([](const Export& made) { return renderInBlender({made}, false); });
    }
    if (!hasDisplay()) {
        return failure("Godot needs a display; without one, run this under xvfb-run");
    }
    std::vector<Export> exports;
    Result<> ready;
    for (const bool isLossless : {true, false}) {
        request.isLossless = isLossless;
        ready = ready.and_then([&] { return exportGodot(request); }).transform([&](Export made) {
            exports.push_back(std::move(made));
        });
    }
    return ready.and_then([&] { return renderInGodot(exports, {}, godotRenderer); });
}

Result<> compare(const RenderJob& job, StillRenderer& renderer, const QCommandLineParser& parser) {
    const QString output = parser.value("output");
    return checkSparesInputs({output}, inputsOf(job, {}))
        .and_then([&] {
            return picturesOf(parser.value("to"), {renderer.compiled(), job.camera, job.still.size},
                              parser.value("renderer"));
        })
        .and_then([&](const std::vector<Pictures>& pictures) -> Result<> {
            Json report;
            for (const auto& [key, theirs] :
                 std::views::zip(std::array{"match_percent", "compressed_match_percent"}, pictures)) {
                const auto match = matchWith(theirs.lined, renderer, job.look, job.scene, job.camera);
                if (!match) {
                    return failure(match.error());
                }
                report[key] = std::round(*match * 1e4) / 100;
            }
            const QImage& theirs = pictures.front().lined;
            report["size"] = {theirs.width(), theirs.height()};
            printOut(printJson(report));
            return output.isEmpty() ? Result<>() : writeAtomically(output, encodePicture(theirs));
        });
}

Outcome<> verify(const QCommandLineParser& parser) {
    if (parser.isSet("output") && !parser.value("output").endsWith(".png", Qt::CaseInsensitive)) {
        return wrongCall("-o takes a FILE.png");
    }
    return choiceOption(parser, "to", {"godot", "blender"}, {})
        .and_then([&](const QString&) {
            return choiceOption(parser, "renderer", godotRenderers(), godotRenderers().first());
        })
        .and_then([&](const QString&) { return readJob(parser); })
        .and_then([&](RenderJob job) {
            job.still = {.size = job.still.size};
            return withRenderer(parser, job, [&](StillRenderer& renderer, Device&) -> Result<> {
                return compare(job, renderer, parser);
            });
        });
}

} // namespace

Command verifyCommand() {
    const QList<QCommandLineOption> own{
        {"to", "godot or blender.", "TARGET"},
        {"renderer", "Godot's: " + godotRenderers().join(", ") + ". Default: the first.", "NAME"},
        {{"o", "output"}, "Keeps the engine's picture.", "FILE.png"}};
    return {"verify",
            "[MODEL]",
            "Renders the look in the engine, and prints how well it matches.",
            own + jobOptions(),
            Command::Needs::Graphics,
            verify};
}

} // namespace celsmith
