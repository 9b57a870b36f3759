// Prints the figures of docs/speed.md. Arguments: glTF models, the first of which is also used for the start-up and the
// window; or none, for the three real ones and the generated scene; or `edits` or `brush`, for those figures alone.
#include "core/base/files.h"
#include "core/export/godot/runner.h"
#include "core/import/import.h"
#include "core/look/presets/library.h"
#include "tests/benchmark/edit_measures.h"
#include "tests/benchmark/game_measures.h"
#include "tests/benchmark/heavy_scene.h"
#include "tests/benchmark/peer.h"
#include "tests/benchmark/window_measures.h"
#include "tests/support/shot.h"
#include "tests/support/test.h"

#include <QThreadPool>

#include <assimp/Importer.hpp>

using namespace celsmith;

namespace {

constexpr QSize fullHd(1920, 1080);

/// The median frame of an orbit, each waited for.
double orbitTime(Shot shot, int frames, bool movesSun = false) {
    constexpr int warmUp = 3;
    StillRenderer& renderer = testRenderer();
    must(renderer.prepare(shot.look, shot.scene, shot.options));
    std::vector<double> times;
    for (int frame = 0; frame < frames + warmUp; ++frame) {
        shot.camera.orbit(360.0 / (frames + warmUp), 0);
        times.push_back(millisecondsOf([&] {
            if (movesSun) {
                must(renderer.update(shot.set(QString("key.azimuth=%1").arg(frame)).look));
            }
            must(renderer.render(shot.camera));
        }));
    }
    return median({times.begin() + warmUp, times.end()});
}

void measureStartUp(const QString& model, const Peer& peer, const QString& renderer) {
    std::array<std::vector<double>, 4> runs;
    for (int round = 0; round < 3; ++round) {
        const ProgramRun ours = runProgram(
            CELSMITH_PROGRAM, {"render", model, "--look", "basic", "--samples", "4", "-o", scratch("whole.png")});
        const ProgramRun theirs = peer.renderStill(renderer);
        for (const auto& [list, value] : std::views::zip(
                 runs, std::array{ours.milliseconds, theirs.milliseconds, ours.peakMegabytes, theirs.peakMegabytes})) {
            list.push_back(value);
        }
    }
    report("Start to a finished PNG, 4 samples", ratioText(median(runs[0]), median(runs[1]), "ms"));
    report("Its peak memory", ratioText(median(runs[2]), median(runs[3]), "MB"));
    const QStringList least{"render",    writeScratch("one.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"),
                            "--look",    "basic",
                            "--set",     "key.shadows=false",
                            "--size",    "16x16",
                            "--samples", "1",
                            "-o",        scratch("ours.png")};
    runProgram(CELSMITH_PROGRAM, least);
    const ProgramRun floor = runProgram(CELSMITH_PROGRAM, least);
    report("The least that starting costs: one triangle, 16×16",
           ratioText(floor.milliseconds, median(runs[1]), "ms") + "; " +
               ratioText(floor.peakMegabytes, median(runs[3]), "MB"));
    const QImage picture(scratch("whole.png"));
    const double libraries = millisecondsOf([&] {
        Assimp::Importer().ReadFile(model.toStdString(), 0);
        encodePng(picture);
    });
    report("Assimp's bare read of the model, and Qt's encoding of the PNG",
           ratioText(libraries, median(runs[1]), "ms"));
}

void measureFrames(const QString& model, bool isFirst) {
    const QString name = QFileInfo(model).baseName() + ": ";
    const Shot basic = framedShot(model, "basic", fullHd);
    const int frames = basic.scene->triangleCount() > 1'000'000 ? 3 : 9;
    const Peer peer(model, basic.camera);
    const QString renderer = peer.fastestRenderer();
    Shot inMotion = basic;
    inMotion.options.smoothEdges = true;
    const Shot unshaded = Shot(basic).set("key.shadows=false surface.color=#808080");
    Shot cel = inMotion;
    cel.look = must(findLook("cel"));
    const Shot inked = Shot(cel).chain("ink");
    Shot split = inMotion;
    split.options.view = "split";

    // Shared machines have slow spells, so both sides take turns and keep their best round.
    enum Row { Godot, Basic, Sun, Inked, Unshaded, Cel, Single, Wiped };
    std::map<Row, double> best;
    const auto keep = [&](Row row, double time) { best[row] = best.contains(row) ? std::min(best[row], time) : time; };
    for (int round = 0; round < 3; ++round) {
        keep(Godot, peer.frameTime(renderer, frames));
        keep(Basic, orbitTime(basic, frames));
        keep(Sun, orbitTime(inMotion, frames, true));
        keep(Inked, orbitTime(inked, frames));
        keep(Unshaded, orbitTime(unshaded, frames));
        keep(Cel, orbitTime(cel, frames));
        if (isFirst) {
            keep(Single, orbitTime(inMotion, frames));
            keep(Wiped, orbitTime(split, frames));
        }
    }
    report(name + "`basic`, camera moving; Godot " + renderer, ratioText(best[Basic], best[Godot], "ms"));
    report(name + "`basic` in motion, with the sun moving too", ratioText(best[Sun], best[Godot], "ms"));
    report(name + "`cel` with Ink Lines, in motion", ratioText(best[Inked], best[Godot], "ms"));
    report(name + "`basic` in one colour, with no light or shadow", ratioText(best[Unshaded], best[Godot], "ms"));
    report(name + "`cel` without Ink Lines, in motion", ratioText(best[Cel], best[Godot], "ms"));
    if (isFirst) {
        report(name + "split view against a single one", ratioText(best[Wiped], best[Single], "ms"));
        measureStartUp(model, peer, renderer);
    }
}

void measureLoading(const QString& heavy) {
    const auto load = [](const QString& model) {
        return runProgram(CELSMITH_PROGRAM, {"render", model, "--look", "basic", "--samples", "1", "--size", "64x64",
                                             "-o", scratch("small.png")});
    };
    const QString usual = writeHeavyScene(200, 20, 32);
    load(usual);
    const ProgramRun base = load(usual);
    for (const auto& [what, model] : {std::pair("triangles", writeHeavyScene(200, 20, 101)),
                                      {"objects", writeHeavyScene(2000, 20, 10)},
                                      {"materials", writeHeavyScene(200, 200, 32)}}) {
        const ProgramRun run = load(model);
        report(QString("Ten times the %1, start to first picture").arg(what),
               ratioText(run.milliseconds, base.milliseconds, "ms") + "; " +
                   ratioText(run.peakMegabytes, base.peakMegabytes, "MB"));
    }
    std::vector<double> ours;
    std::vector<double> bare;
    for (int round = 0; round < 3; ++round) {
        bare.push_back(millisecondsOf([&] { Assimp::Importer().ReadFile(heavy.toStdString(), 0); }));
        ours.push_back(millisecondsOf([&] { must(importModel(heavy)); }));
        QThreadPool::globalInstance()->waitForDone();
    }
    report("Importing 2 million triangles, against Assimp's bare read", ratioText(median(ours), median(bare), "ms"));
}

int measureAll(QStringList models) {
    if (models == QStringList("brush")) {
        measureBrush();
        return 0;
    }
    if (models == QStringList("edits")) {
        measureEdits();
        return 0;
    }
    if (models == QStringList("game")) {
        measureInAGame(realModel(mage));
        return 0;
    }
    const QString heavy = models.isEmpty() ? writeHeavyScene(2000, 200, 32) : QString();
    if (models.isEmpty()) {
        models = {realModel(mage), realModel("space-diorama/space_exploration.glb"),
                  realModel("littlest-tokyo/LittlestTokyo.glb"), heavy};
    }
    models.removeIf([](const QString& model) { return !QFile::exists(model); });
    if (godotProgram().isEmpty() || models.isEmpty()) {
        qFatal("The benchmark needs a model, and Godot on the path or in CELSMITH_GODOT.");
    }
    report("measure, on " + must(Device::open(bestBackend()))->description(), "result");
    report("---", "---");
    for (const QString& model : models) {
        measureFrames(model, model == models.first());
    }
    if (!heavy.isEmpty()) {
        measureLoading(heavy);
        measureEdits();
    }
    measureInAGame(models.first());
    measureWindow(models.first());
    return 0;
}

} // namespace

int main(int argc, char** argv) {
    // What an earlier run compiled must not speed up the rewiring.
    qputenv("MESA_SHADER_CACHE_DIR", scratch("driver").toLocal8Bit());
    return runAsTest([] { return measureAll(QCoreApplication::arguments().mid(1)); }, argc, argv);
}
