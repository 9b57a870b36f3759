#include "app/shot_options.h"

#include "core/base/text.h"
#include "core/import/import.h"
#include "core/look/io/look_file.h"
#include "core/motion/human_motion.h"
#include "core/shot/assembly.h"
#include "core/shot/shot_pose.h"
#include "core/shot/staging.h"

#include <QFileInfo>

namespace celsmith {
namespace {

/// `FILE@X,Y,Z[,TURN]`, or a file alone.
Outcome<> addFromOption(const QString& option, Look& look, const Scene* subject) {
    const bool hasPlace = option.contains('@') && !QFileInfo::exists(option);
    const QString named = hasPlace ? option.section('@', 0, -2) : option;
    const QString path = named == "meadow" && !QFileInfo(named).isFile() ? meadowLookPath : named;
    const QStringList numbers = hasPlace ? option.section('@', -1).split(',') : QStringList{"0", "0", "0"};
    glm::dvec4 place(0);
    bool isValid = numbers.size() == 3 || numbers.size() == 4;
    for (int i = 0; isValid && i < numbers.size(); ++i) {
        place[i] = numbers[i].toDouble(&isValid);
        isValid = isValid && std::abs(place[i]) <= look.setup.type->input("position")->range.y;
    }
    if (!isValid || path.isEmpty()) {
        return wrongCall(QString("--add: expected FILE@X,Y,Z or FILE@X,Y,Z,TURN, found \"%1\"").arg(option));
    }
    const auto withItsLook = [&](const Look& other) {
        return addModelWithLook(look, other, subject).transform_error([&](const Error& error) {
            return Error(path + ": " + error.message);
        });
    };
    const auto added = path.endsWith(".json", Qt::CaseInsensitive)
                           ? loadLook(path).and_then(withItsLook)
                           : addModel(look, {QFileInfo(path).absoluteFilePath()}, subject);
    return orFail(added).transform([&](const QString& name) {
        Node& setup = look.findModel(name)->setup;
        setup.set("position", glm::dvec3(place));
        setup.set("heading", std::remainder(place.w, 360));
    });
}

Outcome<> chooseClip(const QCommandLineParser& parser, Look& look, const Scene& scene) {
    if (parser.isSet("pose")) {
        if (parser.isSet("clip") || parser.isSet("motion")) {
            return wrongCall("--pose goes with neither --clip nor --motion");
        }
        return findNamed("pose", parser.value("pose"), namesIn(builtInMotions(), &HumanMotion::name))
            .and_then([&](size_t pose) {
                look.clip = builtInClipName(builtInMotions()[pose].name);
                look.time = 0;
                return orFail(checkMotion(ownScene(scene, 0), look.bones));
            });
    }
    const bool isTimeOfSubject = parser.isSet("time") && look.clip.isEmpty() && shotDuration(look, scene) == 0 &&
                                 (!scene.clips.empty() || !movesByItself(look, scene));
    if (!parser.isSet("clip") && !parser.isSet("motion") && !isTimeOfSubject) {
        return {};
    }
    QStringList names = namesIn(motionClipsOf(scene), &Clip::name);
    names += parser.isSet("motion") ? QStringList() : namesIn(scene.clips, &Clip::name);
    if (names.isEmpty()) {
        return wrongCall("--clip and --time need a model that has clips");
    }
    return (parser.isSet("clip") ? findNamed("clip", parser.value("clip"), names) : 0).transform([&](size_t clip) {
        look.clip = names[qsizetype(clip)];
        look.time = 0;
    });
}

} // namespace

QList<QCommandLineOption> shotOptions() {
    return {{"add", "Stands another model there, or a look with its model and materials, or \"meadow\". Repeatable.",
             "FILE@X,Y,Z[,TURN]"},
            {"pose", "Poses a humanoid: " + namesIn(builtInMotions(), &HumanMotion::name).join(", ") + '.', "NAME"},
            {"motion", "Plays a BVH, FBX, glTF or VRMA motion on the model.", "FILE"},
            {"clip", "Poses the model by one of its clips, or of the motion's.", "NAME"},
            {"time", "The moment in that clip, or else in the first.", "SECONDS"},
            {"shape", "Sets a blend shape. Repeatable.", "NAME=WEIGHT"}};
}

Outcome<size_t> findNamed(const QString& option, const QString& name, const QStringList& known) {
    const qsizetype index = known.contains(name) ? known.indexOf(name) : known.indexOf(name, 0, Qt::CaseInsensitive);
    return index >= 0 ? Outcome<size_t>(index) : wrongCall(QString("--%1: %2").arg(option, unknownName(name, known)));
}

Outcome<> readModels(const QCommandLineParser& parser, Look& look, const Scene* subject) {
    if (parser.isSet("motion")) {
        look.motion = QFileInfo(parser.value("motion")).absoluteFilePath();
    }
    for (const QString& option : parser.values("add")) {
        if (auto added = addFromOption(option, look, subject); !added) {
            return added;
        }
    }
    return {};
}

Outcome<> readPose(const QCommandLineParser& parser, Look& look, const Scene* shot) {
    const Scene empty;
    if (auto chosen = chooseClip(parser, look, shot ? *shot : empty); !chosen) {
        return chosen;
    }
    const Scene& scene = ownScene(shot ? *shot : empty, 0);
    for (const QString& setting : parser.values("shape")) {
        bool isNumber = false;
        const double weight = setting.section('=', -1).toDouble(&isNumber);
        if (!isNumber || !(weight >= blendShapeRange.x && weight <= blendShapeRange.y)) {
            return wrongCall(QString("--shape: expected NAME=WEIGHT, found \"%1\"").arg(setting));
        }
        const QString name = setting.section('=', 0, -2);
        const auto numbered = std::ranges::find(scene.blendShapes, name, &BlendShape::numberedName);
        const auto shape = numbered != scene.blendShapes.end()
                               ? size_t(numbered - scene.blendShapes.begin())
                               : findNamed("shape", name, namesIn(scene.blendShapes, &BlendShape::name));
        if (!shape) {
            return std::unexpected(shape.error());
        }
        look.blendShapes[scene.blendShapes[*shape].name] = weight;
    }
    return numberOption(parser, "time", 0, 1e6, look.time).transform([&](double time) { look.time = time; });
}

} // namespace celsmith
