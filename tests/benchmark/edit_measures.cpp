#include "tests/benchmark/edit_measures.h"

#include "core/base/json.h"
#include "core/compile/picking.h"
#include "core/import/import.h"
#include "core/look/edit/painting.h"
#include "core/look/io/look_file.h"
#include "tests/benchmark/heavy_scene.h"
#include "tests/benchmark/measure.h"
#include "tests/support/shot.h"
#include "tests/support/test.h"

namespace celsmith {
namespace {

double sliderTime(const QString& model, const QString& look, const QString& slider) {
    const ProgramRun run = runProgram(
        CELSMITH_PROGRAM, {"bench", model, "--look", look, "--edit", slider, "--size", "64x64", "--frames", "30"});
    return must(parseJson(run.output))["cpu_ms"];
}

void measureSliders() {
    const QString few = writeHeavyScene(20, 20, 4);
    const QString many = writeHeavyScene(2000, 2000, 4);
    for (const auto& [look, slider] :
         {std::pair("basic", "bands.threshold"), {"cel", "key.azimuth"}, {"anime", "face_hull.width"}}) {
        report(QString("Our work for %1 in `%2`: 2,000 objects and materials against 20").arg(slider, look),
               ratioText(1000 * sliderTime(many, look, slider), 1000 * sliderTime(few, look, slider), "µs"));
    }
}

double playbackTime(unsigned segments) {
    Shot shot(riggedSceneOf({Piece{sphereMesh(segments)}}));
    shot.options.size = {64, 64};
    shot.look.clip = "turn";
    shot.render();
    std::vector<double> times;
    for (int frame = 1; frame <= 20; ++frame) {
        shot.look.time = frame / 21.0;
        times.push_back(millisecondsOf([&] {
            must(testRenderer().update(shot.look));
            testRenderer().aim(shot.camera);
        }));
        must(testRenderer().render(shot.camera));
    }
    return median(times);
}

void measurePicking(const QString& what, const QString& model) {
    const Shot shot = framedShot(model, "cel", {100, 100});
    ImageCache images;
    const CompiledScene compiled = must(compileLook(shot.look, shot.scene, images));
    std::vector<double> times;
    for (int round = 0; round < 2; ++round) {
        // The first round builds the trees, which the window does in the background for a large mesh.
        times.clear();
        for (int i = 0; i < 50; ++i) {
            const Ray ray = shot.camera.rayThrough({0.3 + 0.008 * i, 0.6 - 0.004 * i}, 1);
            times.push_back(millisecondsOf([&] { pickSurface(compiled, shot.camera, ray); }));
        }
    }
    report("A click on 2 million triangles in " + what + ", the slowest of 50",
           QString("%1 ms").arg(std::ranges::max(times), 0, 'f', 2));
}

double chainTime(int length) {
    Shot shot(Piece{cubeMesh()});
    QString previous = "model.color";
    for (int i = 0; i < length; ++i) {
        const QString id = QString("step%1").arg(i);
        shot.add("color_adjust", id).wire(previous, id + ".color");
        previous = id + ".color";
    }
    must(saveLook(shot.wire(previous, "bands.color").look, scratch("chain.look.json")));
    const QByteArray caches = qgetenv("XDG_CACHE_HOME");
    qputenv("XDG_CACHE_HOME", scratch(QString("cold%1").arg(length)).toLocal8Bit());
    const ProgramRun run = runProgram(CELSMITH_PROGRAM, {"render", "--look", scratch("chain.look.json"), "--size",
                                                         "64x64", "-o", scratch("chain.png")});
    qputenv("XDG_CACHE_HOME", caches);
    return run.milliseconds;
}

/// For one more dab on the sample, which has that many strokes already.
double dabTime(int earlierStrokes) {
    Shot shot = framedShot({}, "anime", {64, 64});
    const QString paint = must(paintNodeFor(shot.look, "hair", PaintUse::Shading));
    const Head& head = shot.scene->head;
    const auto dabAt = [&](double azimuth, double elevation) {
        return Dab{glm::dvec3(head.centre) + directionFrom(azimuth, elevation) * (1.1 * head.radius),
                   0.15 * head.radius};
    };
    Strokes strokes;
    for (int i = 0; i <= earlierStrokes; ++i) {
        strokes << Stroke{.dabs = {dabAt(137.5 * i, 70 - i % 50), dabAt(137.5 * i, 55 - i % 50)}};
    }
    std::vector<double> times;
    for (int dab = 0; dab < 15; ++dab) {
        strokes.last().dabs << dabAt(3.0 * dab, 50);
        shot.look.find(paint)->set("strokes", strokes);
        times.push_back(millisecondsOf([&] {
            must(dab == 0 ? testRenderer().prepare(shot.look, shot.scene, shot.options)
                          : testRenderer().update(shot.look));
            testRenderer().aim(shot.camera);
        }));
        must(testRenderer().render(shot.camera));
    }
    return median(times);
}

void measureBrush() {
    report("Our work for a dab of the brush in `anime`: after 1,000 strokes against 100",
           ratioText(dabTime(1000), dabTime(100), "ms"));
}

} // namespace

void measureEdits() {
    measureSliders();
    measureBrush();
    report("Our work for a frame of a clip: a million triangles against 10,000",
           ratioText(1000 * playbackTime(1000), 1000 * playbackTime(100), "µs"));
    measurePicking("one mesh", writeHeavyScene(1, 1, 1414));
    measurePicking("2,000 meshes", writeHeavyScene(2000, 200, 32));
    report("A chain of 200 Colour Adjust nodes against 20, start to first picture",
           ratioText(chainTime(200), chainTime(20), "ms"));
}

} // namespace celsmith
