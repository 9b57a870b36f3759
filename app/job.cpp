#include "app/job.h"

#include "app/shot_options.h"
#include "core/base/text.h"
#include "core/compile/look_blend.h"
#include "core/import/import.h"
#include "core/look/edit/editing.h"
#include "core/look/edit/setting.h"
#include "core/look/parts.h"
#include "core/look/presets/derived_looks.h"
#include "core/look/presets/imported_look.h"
#include "core/look/presets/library.h"
#include "core/look/presets/presets.h"
#include "core/look/variants/variants.h"
#include "core/look/views.h"
#include "core/scene/shapes.h"
#include "core/shot/assembly.h"
#include "core/shot/model_setup.h"
#include "core/shot/model_versions.h"
#include "core/shot/shot_pose.h"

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
    StillOptions still{
        .size = *size, .samples = *samples, .view = parser.isSet("view") ? parser.value("view") : "final"};
    if (parser.value("background") == "transparent") {
        still.makeTransparent(parser.isSet("ground-shadow"));
    } else if (parser.isSet("ground-shadow")) {
        return wrongCall("--ground-shadow needs --background transparent");
    }
    return still;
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

/// Takes the model's own lights and camera, if asked to.
Outcome<> adoptFromModel(const QCommandLineParser& parser, RenderJob& job) {
    if (!job.scene && (parser.isSet("camera") || parser.isSet("model-lights"))) {
        return wrongCall("--camera and --model-lights need a MODEL");
    }
    if (job.look.bookmarks.contains(parser.value("camera"))) {
        job.look.camera = job.look.bookmarks[parser.value("camera")];
    } else if (parser.isSet("camera")) {
        const auto nameOf = [&](const ModelCamera& camera) { return job.scene->objects[size_t(camera.object)].name; };
        const auto found = findNamed("camera", parser.value("camera"), namesIn(job.scene->cameras, nameOf));
        if (!found) {
            return std::unexpected(found.error());
        }
        job.look.camera = cameraFrom(job.scene->cameras[*found], job.look, *job.scene);
    }
    return parser.isSet("model-lights") ? orFail(adoptLights(job.look, *job.scene)) : Outcome<>();
}

Outcome<Camera> readCamera(const QCommandLineParser& parser, const RenderJob& job) {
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

Outcome<> applyBlend(const QCommandLineParser& parser, Look& look) {
    if (!parser.isSet("blend")) {
        return {};
    }
    bool isNumber = false;
    const double amount = parser.value("blend").section('=', 1).toDouble(&isNumber);
    if (!isNumber || std::isnan(amount) || amount < 0 || amount > 1) {
        return wrongCall(
            QString("--blend: expected VARIANT=AMOUNT, from 0 to 1, found \"%1\"").arg(parser.value("blend")));
    }
    Look other = look;
    if (const auto shown = showVariant(other, parser.value("blend").section('=', 0, 0)); !shown) {
        return wrongCall("--blend: " + shown.error().message);
    }
    look = blendLooks(look, other, amount);
    return {};
}

Outcome<> applyOptions(const QCommandLineParser& parser, Look& look, const Scene* scene) {
    if (const auto shown = parser.isSet("variant") ? showVariant(look, parser.value("variant")) : Result<>(); !shown) {
        return wrongCall("--variant: " + shown.error().message);
    }
    for (const QString& name : parser.values("apply")) {
        const auto preset = findPreset(name);
        if (!preset) {
            return wrongCall("--apply: " + preset.error().message);
        }
        applyThroughout(look, *preset, scene);
    }
    for (const QString& setting : parser.values("set")) {
        if (const auto applied = applySetting(look, setting); !applied) {
            return wrongCall(QString("--set %1: %2").arg(setting, applied.error().message));
        }
    }
    if (const auto blended = applyBlend(parser, look); !blended) {
        return blended;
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

/// Reads the model again if the call chooses another of its scenes or variants.
Outcome<std::shared_ptr<const Scene>> withChoices(const QCommandLineParser& parser,
                                                  const std::shared_ptr<const Scene>& scene) {
    ImportOptions options = scene->options;
    for (const auto& [option, names, choice] : {std::tuple("model-scene", scene->sceneNames, &options.scene),
                                                {"model-variant", scene->materialVariants, &options.materialVariant}}) {
        if (parser.isSet(option)) {
            const auto found = findNamed(option, parser.value(option), names);
            if (!found) {
                return std::unexpected(found.error());
            }
            *choice = names[qsizetype(*found)];
        }
    }
    return options == scene->options ? scene : orFail(importModel(scene->path, {}, options));
}

} // namespace

QList<QCommandLineOption> modelChoiceOptions() {
    return {{"model-scene", "Another of the scenes in the model's file.", "NAME"},
            {"model-variant", "One of the model's own material variants.", "NAME"}};
}

Outcome<std::shared_ptr<const Scene>> readModelFor(const QCommandLineParser& parser, const Look& look,
                                                   const QString& model) {
    return orFail(importModelFor(look, model.isEmpty() ? look.model.value_or("") : model))
        .and_then([&](const auto& scene) { return withChoices(parser, scene); });
}

QCommandLineOption backendOption() {
    return {"backend", backendsByName().keys().join(", ") + ". Default: the one that reaches the best GPU.", "NAME"};
}

QList<QCommandLineOption> jobOptions() {
    return QList<QCommandLineOption>{
               {"look",
                QString("A built-in look or a *.look.json. Default: %1, or %2 for MToon and PMX.")
                    .arg(defaultLookName, importedLookName),
                "NAME|FILE"},
               {"variant", "One of the look's variants. --set then changes that variant.", "NAME"},
               {"blend", "Goes that far, from 0 to 1, toward another variant.", "VARIANT=AMOUNT"},
               {"apply", "Applies a preset, such as rig/sunset, to the whole look. Repeatable.", "NAME|FILE"},
               {"set", "Changes one value. Repeatable.", "NODE.PARAM=VALUE"},
               {"camera", "Looks through a bookmark of the look, or one of the model's own cameras.", "NAME"},
               {"model-lights", "Adds the model's own lights to the rig."},
               {"size", "Default: 1920x1080.", "WxH"},
               {"samples", QString("Samples a pixel; 1 gives no smoothing. Default: %1.").arg(restingSamples), "N"},
               {"eye", "Where the camera stands, in metres.", "X,Y,Z"},
               {"target", "What it looks at.", "X,Y,Z"},
               {"fov", "The vertical field of view.", "DEGREES"},
               {"ortho", "An orthographic view of this height, in metres.", "HEIGHT"},
               {"background", "#rrggbb, or transparent.", "COLOUR"},
               {"ground-shadow", "Keeps the ground's shadow on a transparent background."},
               {"view", "final, before, split, roles, " + bufferViews().join(", ") + ", or NODE.OUTPUT.", "NAME"},
               backendOption()} +
           shotOptions() + modelChoiceOptions();
}

Outcome<RenderJob> readJob(const QCommandLineParser& parser, ModelUse modelUse, const Look* preset) {
    return readJobOn(parser.positionalArguments().value(0), parser, modelUse, preset);
}

Outcome<RenderJob> readJobOn(const QString& model, const QCommandLineParser& parser, ModelUse modelUse,
                             const Look* preset) {
    const auto still = readStill(parser);
    if (!still) {
        return std::unexpected(still.error());
    }
    const QString lookName = parser.isSet("look") ? parser.value("look") : defaultLookName;
    auto look = preset ? lookShowing(*preset) : findLook(lookName);
    if (!look) {
        return std::unexpected(Refusal{isPresetName(lookName) ? WrongCall : Failed, look.error().message});
    }
    RenderJob job{.look = std::move(*look), .still = *still, .lookFiles = parser.values("apply") << lookName};
    if (model.isEmpty() && preset) {
        job.scene = previewBall();
    } else if (!model.isEmpty() || modelUse == ModelUse::Always ||
               std::ranges::any_of(QStringList{"model-scene", "model-variant", "motion", "pose"},
                                   [&](const QString& it) { return parser.isSet(it); })) {
        const auto scene = readModelFor(parser, job.look, model);
        if (!scene) {
            return std::unexpected(scene.error());
        }
        job.scene = *scene;
        if (!preset && (parser.isSet("look") ? lookName == importedLookName : hasToonMaterials(*job.scene))) {
            job.look = importedLook(*job.scene);
        }
        job.look.model = job.scene->path;
        job.look.importOptions = job.scene->options;
    }
    return readModels(parser, job.look, job.scene.get())
        .and_then([&] { return applyOptions(parser, job.look, job.scene.get()); })
        .and_then([&] {
            return job.scene
                       ? orFail(loadShot(job.look, job.scene)).transform([&](const auto& shot) { job.scene = shot; })
                       : Outcome<>();
        })
        .and_then([&]() -> Outcome<> {
            const auto viewed = lookForView(job.look, still->view);
            return viewed || still->view == "before" || still->view == "split"
                       ? readPose(parser, job.look, job.scene.get())
                       : wrongCall("--view: " + viewed.error().message);
        })
        .and_then([&] { return adoptFromModel(parser, job); })
        .and_then([&] {
            return orFail(checkLook(job.look).transform_error(
                [&](const Error& error) { return Error(lookName + ": " + error.message); }));
        })
        .and_then([&] { return readCamera(parser, job); })
        .transform([&](const Camera& camera) {
            job.camera = camera;
            job.look.camera = setsCamera(parser) ? camera : job.look.camera;
            return job;
        });
}

void chooseClipIfNone(RenderJob& job) {
    if (job.look.clip.isEmpty() && shotDuration(job.look, *job.scene) == 0 && !job.scene->clips.empty()) {
        job.look.clip = job.scene->clips.front().name;
    }
}

Outcome<QRhi::Implementation> readBackend(const QCommandLineParser& parser) {
    if (!parser.isSet("backend")) {
        return bestBackend();
    }
    return choiceOption(parser, "backend", backendsByName().keys(), {}).transform([](const QString& name) {
        return backendsByName()[name];
    });
}

Outcome<> withRenderer(const QCommandLineParser& parser, const RenderJob& job,
                       const std::function<Result<>(StillRenderer&, Device&)>& work) {
    return readBackend(parser).and_then([&](QRhi::Implementation backend) {
        return orFail(Device::open(backend).and_then([&](const std::unique_ptr<Device>& device) {
            StillRenderer renderer(*device);
            return renderer.prepare(job.look, job.scene, job.still)
                .and_then([&] { return reportOn(renderer.compiled()); })
                .and_then([&] { return work(renderer, *device); });
        }));
    });
}

Result<> reportOn(const CompiledScene& compiled) {
    return compiled.checkImages().transform(
        [&] { std::ranges::for_each(compiled.plan->problems, printWarning, &Error::message); });
}

} // namespace celsmith
