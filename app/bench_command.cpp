#include "app/job.h"
#include "core/base/json.h"
#include "core/base/text.h"
#include "core/look/edit/editing.h"
#include "core/look/groups/retyping.h"

#include <QElapsedTimer>

#include <algorithm>

namespace celsmith {
namespace {

/// Changes the look or the camera for a frame, which is counted from 0.
using Step = std::function<void(int frame, Look& look, Camera& camera)>;

/// The first frames build pipelines and upload the model.
constexpr int warmUpFrames = 3;

double millisecondsOf(const QElapsedTimer& timer) {
    return std::round(double(timer.nsecsElapsed()) / 1e3) / 1e3;
}

/// Drags it to and fro, over the middle half of its slider.
Outcome<Step> dragOf(const QString& name, const Look& look) {
    const Socket input{name.section('.', 0, -2), name.section('.', -1)};
    const Node* node = look.find(input.node);
    if (!node) {
        return wrongCall("--edit: the node " + unknownName(input.node, nodeIds(look)));
    }
    const Port* port = node->type->input(input.port);
    if (!port || !port->holdsValue()) {
        return wrongCall("--edit: the parameter " + unknownName(input.port, node->type->valueIds()));
    }
    if (!QList{PortType::Number, PortType::Color, PortType::Vector}.contains(port->type)) {
        return wrongCall(QString("--edit: %1 has no slider").arg(name));
    }
    return [input, port](int frame, Look& edited, Camera&) {
        const double share = 0.5 + 0.25 * std::sin(0.7 * frame);
        const double number = glm::mix(port->sliderRange.x, port->sliderRange.y, share);
        setNodeValue(edited, input,
                     port->type == PortType::Color    ? Value(Color::fromLinear(glm::vec3(float(share))))
                     : port->type == PortType::Vector ? Value(glm::dvec3(number))
                                                      : *fittedValue(*port, number, *port));
    };
}

/// Once through the look's clip, or else the model's first.
Outcome<Step> playbackOf(RenderJob& job, int frames) {
    chooseClipIfNone(job);
    const double duration = playDuration(job.look, *job.scene);
    if (duration == 0) {
        return wrongCall(job.look.clip.isEmpty() ? "--play: the model has no clip"
                                                 : QString("--play: the clip \"%1\" does not move").arg(job.look.clip));
    }
    return [=](int frame, Look& look, Camera&) { look.time = duration * (frame + 1.0) / (frames + warmUpFrames + 1); };
}

Outcome<Step> stepOf(const QCommandLineParser& parser, RenderJob& job, int frames) {
    if (parser.isSet("edit") && parser.isSet("play")) {
        return wrongCall("give either --edit or --play");
    }
    if (parser.isSet("edit")) {
        return dragOf(parser.value("edit"), job.look);
    }
    if (parser.isSet("play")) {
        return playbackOf(job, frames);
    }
    return [=](int, Look&, Camera& camera) { camera.orbit(360.0 / (frames + warmUpFrames), 0); };
}

Result<> timeFrames(StillRenderer& renderer, const Device& device, RenderJob job, const Step& step, int frames) {
    std::vector<double> ownTimes;
    std::vector<double> times;
    const auto timeFrame = [&](int frame) {
        QElapsedTimer timer;
        timer.start();
        step(frame, job.look, job.camera);
        return renderer.update(job.look)
            .and_then([&] {
                renderer.aim(job.camera);
                ownTimes.push_back(millisecondsOf(timer));
                return renderer.render(job.camera);
            })
            .transform([&] { times.push_back(millisecondsOf(timer)); });
    };
    const int bakes = renderer.shaders().bakeCount();
    // One more, after them, has each pass timed.
    for (int frame = 0; frame <= warmUpFrames + frames; ++frame) {
        renderer.gpu().setTimesSteps(frame == warmUpFrames + frames);
        if (auto timed = timeFrame(frame); !timed) {
            return timed;
        }
    }
    for (std::vector<double>* list : {&ownTimes, &times}) {
        *list = {list->begin() + warmUpFrames, list->end() - 1};
        std::ranges::sort(*list);
    }
    Json passes;
    for (const auto& [name, milliseconds] : renderer.gpu().takeSteps()) {
        passes[name.toStdString()] = std::round(milliseconds * 100) / 100;
    }
    printOut(printJson({{"frame_ms", times[times.size() / 2]},
                        {"cpu_ms", ownTimes[ownTimes.size() / 2]},
                        {"fastest_ms", times.front()},
                        {"slowest_ms", times.back()},
                        {"frames", frames},
                        {"size", {job.still.size.width(), job.still.size.height()}},
                        {"triangles", job.scene->triangleCount()},
                        {"shaders_baked", renderer.shaders().bakeCount() - bakes},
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
            return stepOf(parser, job, frames).and_then([&](const Step& step) {
                return withRenderer(parser, job, [&](StillRenderer& renderer, Device& device) {
                    return timeFrames(renderer, device, job, step, frames);
                });
            });
        });
    });
}

} // namespace

Command benchCommand() {
    const QCommandLineOption frames("frames", "How many frames are timed. Default: 60.", "N");
    const QCommandLineOption edit("edit", "Times a drag of that slider, and no orbit.", "NODE.PARAM");
    const QCommandLineOption play("play", "Times the clip, and no orbit.");
    return {"bench",
            "[MODEL]",
            "Times an orbit, a slider or a clip, frame by frame, as the viewport draws it in motion.",
            QList{frames, edit, play} + jobOptions(),
            Command::Needs::Graphics,
            bench};
}

} // namespace celsmith
