#include "app/job.h"
#include "core/base/json.h"

#include <QElapsedTimer>

#include <algorithm>

namespace celsmith {
namespace {

Result<> timeOrbit(StillRenderer& renderer, const Device& device, const RenderJob& job, int frames) {
    // The first frames build pipelines and upload the model.
    constexpr int warmUpFrames = 3;
    Camera camera = job.camera;
    std::vector<double> times;
    for (int frame = -warmUpFrames; frame < frames; ++frame) {
        camera.orbit(360.0 / (frames + warmUpFrames), 0);
        QElapsedTimer timer;
        timer.start();
        if (auto rendered = renderer.render(camera); !rendered) {
            return rendered;
        }
        if (frame >= 0) {
            times.push_back(std::round(double(timer.nsecsElapsed()) / 1e4) / 100);
        }
    }
    std::ranges::sort(times);
    renderer.gpu().setTimesSteps(true);
    camera.orbit(1, 0);
    if (auto rendered = renderer.render(camera); !rendered) {
        return rendered;
    }
    Json passes;
    for (const auto& [name, milliseconds] : renderer.gpu().takeSteps()) {
        passes[name.toStdString()] = std::round(milliseconds * 100) / 100;
    }
    printOut(printJson({{"frame_ms", times[times.size() / 2]},
                        {"fastest_ms", times.front()},
                        {"slowest_ms", times.back()},
                        {"frames", frames},
                        {"size", {job.still.size.width(), job.still.size.height()}},
                        {"triangles", job.scene->triangleCount()},
                        {"passes_ms", passes},
                        {"device", device.description()}}));
    return {};
}

Outcome<> bench(const QCommandLineParser& parser) {
    return countOption(parser, "frames", 100000, 60).and_then([&](int frames) {
        return readJob(parser).and_then([&](RenderJob job) {
            if (!parser.isSet("samples")) {
                job.still.samples = 1;
                job.still.smoothEdges = true;
            }
            return withRenderer(parser, job, [&](StillRenderer& renderer, Device& device) {
                return timeOrbit(renderer, device, job, frames);
            });
        });
    });
}

} // namespace

Command benchCommand() {
    const QCommandLineOption frames("frames", "How many frames the orbit takes. Default: 60.", "N");
    return {"bench",
            "[MODEL]",
            "Times an orbit, frame by frame, as the viewport draws it in motion.",
            QList{frames} + jobOptions(),
            Command::Needs::Graphics,
            bench};
}

} // namespace celsmith
