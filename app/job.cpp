#include "app/job.h"

#include "core/import/import.h"
#include "core/look/editing.h"
#include "core/look/parts.h"
#include "core/look/presets.h"
#include "core/look/views.h"

#include <QRegularExpression>

namespace celsmith {
namespace {

Outcome<QSize> readSize(const QCommandLineParser& parser) {
    static const QRegularExpression form(R"(^(\d{1,9})[xX×](\d{1,9})$)");
    if (!parser.isSet("size")) {
        return StillOptions().size;
    }
    const auto match = form.match(parser.value("size"));
    const QSize size(match.captured(1).toInt(), match.captured(2).toInt());
    if (size.isEmpty() || std::max(size.width(), size.height()) > largestStillSide) {
        return wrongCall(QString("--size: expected WIDTHxHEIGHT, each from 1 to %1, found \"%2\"")
                             .arg(largestStillSide)
                             .arg(parser.value("size")));
    }
    return size;
}

Outcome<StillOptions> readStill(const QCommandLineParser& parser) {
    const auto size = readSize(parser);
    const auto samples = countOption(parser, "samples", mostSamples, restingSamples);
    if (!size || !samples) {
        return std::unexpected(!size ? size.error() : samples.error());
    }
    return StillOptions{.size = *size,
                        .samples = *samples,
                        .transparent = parser.value("background") == "transparent",
                        .view = parser.isSet("view") ? parser.value("view") : "final"};
}

Outcome<> readPoint(const QCommandLineParser& parser, const QString& name, glm::dvec3& point) {
    if (!parser.isSet(name)) {
        return {};
    }
    const QStringList parts = parser.value(name).split(',');
    bool valid = parts.size() == 3;
    for (int axis = 0; valid && axis < 3; ++axis) {
        point[axis] = parts[axis].toDouble(&valid);
        valid = valid && std::abs(point[axis]) < 1e12;
    }
    return valid ? Outcome<>() : wrongCall(QString("--%1: expected X,Y,Z, found \"%2\"").arg(name, parser.value(name)));
}

bool setsCamera(const QCommandLineParser& parser) {
    return parser.isSet("eye") || parser.isSet("target") || parser.isSet("fov") || parser.isSet("ortho");
}

Outcome<Camera> readCamera(const QCommandLineParser& parser, const Job& job) {
    Camera camera = job.look.camera.value_or(Camera());
    const auto fov = numberOption(parser, "fov", 1, 170, camera.fov);
    const auto ortho = numberOption(parser, "ortho", 1e-9, 1e12, parser.isSet("fov") ? 0 : camera.orthoHeight);
    if (!fov || !ortho) {
        return std::unexpected(fov ? ortho.error() : fov.error());
    }
    if (parser.isSet("fov") && parser.isSet("ortho")) {
        return wrongCall("--fov and --ortho cannot both be given");
    }
    camera.fov = *fov;
    if (!job.look.camera && job.scene) {
        frameShown(camera, job.look, *job.scene, double(job.still.size.width()) / job.still.size.height());
    }
    camera.orthoHeight = *ortho;
    return readPoint(parser, "eye", camera.eye)
        .and_then([&] { return readPoint(parser, "target", camera.target); })
        .and_then([&]() -> Outcome<Camera> {
            return camera.eye == camera.target ? Outcome<Camera>(wrongCall("--eye and --target are the same point"))
                                               : camera;
        });
}

Outcome<> applyOptions(const QCommandLineParser& parser, Look& look) {
    for (const QString& setting : parser.values("set")) {
        if (const auto applied = applySetting(look, setting); !applied) {
            return wrongCall(QString("--set %1: %2").arg(setting, applied.error()));
        }
    }
    if (const QString text = parser.value("background"); parser.isSet("background") && text != "transparent") {
        const auto color = Color::fromHex(text);
        if (!color) {
            return wrongCall(QString("--background: expected #rrggbb or transparent, found \"%1\"").arg(text));
        }
        setBackground(look, *color);
    }
    return {};
}

} // namespace

QCommandLineOption backendOption() {
    return {"backend", backendsByName().keys().join(", ") + ". Default: the one that reaches the best GPU.", "NAME"};
}

QList<QCommandLineOption> jobOptions() {
    return {{"look", QString("A built-in look or a *.look.json. Default: %1.").arg(defaultLookName), "NAME|FILE"},
            {"set", "Changes one value. Repeatable.", "NODE.PARAM=VALUE"},
            {"size", "Default: 1920x1080.", "WxH"},
            {"samples", QString("Samples a pixel; 1 gives no smoothing. Default: %1.").arg(restingSamples), "N"},
            {"eye", "Where the camera stands, in metres.", "X,Y,Z"},
            {"target", "What it looks at.", "X,Y,Z"},
            {"fov", "The vertical field of view.", "DEGREES"},
            {"ortho", "An orthographic view of this height, in metres.", "HEIGHT"},
            {"background", "#rrggbb, or transparent.", "COLOUR"},
            {"view", "final, before, split, " + bufferViews().join(", ") + ", or NODE.OUTPUT.", "NAME"},
            backendOption()};
}

Outcome<Job> readJob(const QCommandLineParser& parser, ModelUse modelUse) {
    const auto still = readStill(parser);
    if (!still) {
        return std::unexpected(still.error());
    }
    const QString lookName = parser.isSet("look") ? parser.value("look") : defaultLookName;
    auto look = findLook(lookName);
    if (!look) {
        return std::unexpected(Refusal{isPresetName(lookName) ? WrongCall : Failed, look.error()});
    }
    Job job{.look = std::move(*look), .still = *still};
    if (const auto applied = applyOptions(parser, job.look); !applied) {
        return std::unexpected(applied.error());
    }
    if (const auto viewed = lookForView(job.look, still->view);
        !viewed && still->view != "before" && still->view != "split") {
        return wrongCall("--view: " + viewed.error());
    }
    if (const auto checked = checkLook(job.look); !checked) {
        return std::unexpected(Refusal{Failed, lookName + ": " + checked.error()});
    }

    const QString model = parser.positionalArguments().value(0);
    if (!model.isEmpty() || modelUse == ModelUse::Always) {
        const auto scene = orFail(importModel(model.isEmpty() ? job.look.model.value_or("") : model));
        if (!scene) {
            return std::unexpected(scene.error());
        }
        job.scene = *scene;
        job.look.model = job.scene->path;
    }
    return readCamera(parser, job).transform([&](const Camera& camera) {
        job.camera = camera;
        job.look.camera = setsCamera(parser) ? camera : job.look.camera;
        return job;
    });
}

Outcome<QRhi::Implementation> readBackend(const QCommandLineParser& parser) {
    if (!parser.isSet("backend")) {
        return bestBackend();
    }
    return choiceOption(parser, "backend", backendsByName().keys(), {}).transform([](const QString& name) {
        return backendsByName()[name];
    });
}

Outcome<> withRenderer(const QCommandLineParser& parser, const Job& job,
                       const std::function<Result<>(StillRenderer&, Device&)>& work) {
    return readBackend(parser).and_then([&](QRhi::Implementation backend) {
        return orFail(Device::open(backend).and_then([&](const std::unique_ptr<Device>& device) {
            StillRenderer renderer(*device);
            return renderer.prepare(job.look, job.scene, job.still)
                .and_then([&] { return reportOn(renderer.stage()); })
                .and_then([&] { return work(renderer, *device); });
        }));
    });
}

Result<> reportOn(const Stage& stage) {
    if (!stage.missingImages.isEmpty()) {
        return failure(stage.missingImages.first());
    }
    for (const QString& warning : stage.warnings) {
        printWarning(warning);
    }
    return {};
}

} // namespace celsmith
