#include "app/job.h"
#include "core/base/files.h"
#include "core/base/json.h"
#include "core/export/godot/godot.h"
#include "core/export/godot/runner.h"
#include "render/output/match.h"

namespace celsmith {
namespace {

Result<> compare(const RenderJob& job, StillRenderer& renderer, const QString& output) {
    return checkSparesInputs({output}, inputsOf(job, {}))
        .and_then([&] { return exportGodot({renderer.compiled(), job.camera, job.still.size}); })
        .and_then([](const Export& made) { return renderInGodot({made}); })
        .and_then([&](const std::vector<Pictures>& pictures) {
            const QImage& theirs = pictures.front().lined;
            return matchWith(theirs, renderer, job.look, job.scene, job.camera).and_then([&](double match) {
                printOut(printJson(
                    {{"match_percent", std::round(match * 1e4) / 100}, {"size", {theirs.width(), theirs.height()}}}));
                return output.isEmpty() ? Result<>() : writeAtomically(output, encodePicture(theirs));
            });
        });
}

Outcome<> verify(const QCommandLineParser& parser) {
    if (parser.isSet("output") && !parser.value("output").endsWith(".png", Qt::CaseInsensitive)) {
        return wrongCall("-o takes a FILE.png");
    }
    return choiceOption(parser, "to", {"godot"}, {})
        .and_then([&](const QString&) { return readJob(parser); })
        .and_then([&](RenderJob job) {
            job.still = {.size = job.still.size};
            return withRenderer(parser, job, [&](StillRenderer& renderer, Device&) -> Result<> {
                return hasDisplay() ? compare(job, renderer, parser.value("output"))
                                    : failure("Godot needs a display; without one, run this under xvfb-run");
            });
        });
}

} // namespace

Command verifyCommand() {
    const QList<QCommandLineOption> own{{"to", "godot.", "TARGET"},
                                        {{"o", "output"}, "Keeps the engine's picture.", "FILE.png"}};
    return {"verify",
            "[MODEL]",
            "Renders the look in the engine, and prints how well it matches.",
            own + jobOptions(),
            Command::Needs::Graphics,
            verify};
}

} // namespace celsmith
