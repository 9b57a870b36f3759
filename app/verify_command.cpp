#include "app/job.h"
#include "core/base/files.h"
#include "core/base/json.h"
#include "core/export/godot/godot.h"
#include "core/export/godot/runner.h"
#include "render/output/match.h"

namespace celsmith {
namespace {

Result<> compare(const RenderJob& job, StillRenderer& renderer, const QString& godotRenderer, const QString& output) {
    std::vector<Export> exports;
    Result<> ready = checkSparesInputs({output}, inputsOf(job, {}));
    for (const bool isLossless : {true, false}) {
        const ExportRequest request{
            .compiled = renderer.compiled(), .camera = job.camera, .size = job.still.size, .isLossless = isLossless};
        ready = ready.and_then([&] { return exportGodot(request); }).transform([&](Export made) {
            exports.push_back(std::move(made));
        });
    }
    return ready.and_then([&] { return renderInGodot(exports, {}, godotRenderer); })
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
    return choiceOption(parser, "to", {"godot"}, {})
        .and_then([&](const QString&) {
            return choiceOption(parser, "renderer", godotRenderers(), godotRenderers().first());
        })
        .and_then([&](const QString&) { return readJob(parser); })
        .and_then([&](RenderJob job) {
            job.still = {.size = job.still.size};
            return withRenderer(parser, job, [&](StillRenderer& renderer, Device&) -> Result<> {
                return hasDisplay() ? compare(job, renderer, parser.value("renderer"), parser.value("output"))
                                    : failure("Godot needs a display; without one, run this under xvfb-run");
            });
        });
}

} // namespace

Command verifyCommand() {
    const QList<QCommandLineOption> own{{"to", "godot.", "TARGET"},
                                        {"renderer", godotRenderers().join(", ") + ". Default: the first.", "NAME"},
                                        {{"o", "output"}, "Keeps the engine's picture.", "FILE.png"}};
    return {"verify",
            "[MODEL]",
            "Renders the look in the engine, and prints how well it matches.",
            own + jobOptions(),
            Command::Needs::Graphics,
            verify};
}

} // namespace celsmith
