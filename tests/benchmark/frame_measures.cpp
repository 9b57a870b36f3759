#include "tests/benchmark/frame_measures.h"

#include "core/export/blender/blender_runner.h"
#include "core/look/presets/library.h"
#include "tests/benchmark/peer.h"
#include "tests/support/parity.h"
#include "tests/support/test.h"

namespace celsmith {
namespace {

constexpr QSize fullHd(1920, 1080);

constexpr int warmUp = 3;

/// The median of frames that are each waited for.
double frameTime(Shot shot, int frames, const std::function<void(int, Shot&)>& move) {
    StillRenderer& renderer = testRenderer();
    must(renderer.prepare(shot.look, shot.scene, shot.options));
    std::vector<double> times;
    times.reserve(size_t(frames) + warmUp);
    for (int frame = 0; frame < frames + warmUp; ++frame) {
        times.push_back(millisecondsOf([&] {
            move(frame, shot);
            must(renderer.update(shot.look));
            must(renderer.render(shot.camera));
        }));
    }
    return median({times.begin() + warmUp, times.end()});
}

double orbitTime(const Shot& shot, int frames, bool movesSun = false) {
    return frameTime(shot, frames, [=](int frame, Shot& moved) {
        moved.camera.orbit(360.0 / (frames + warmUp), 0);
        if (movesSun) {
            moved.set(QString("key.azimuth=%1").arg(frame % 180));
        }
    });
}

void measureStartUp(const QString& model, const Peer& peer) {
    std::array<std::vector<double>, 4> runs;
    for (int round = 0; round < 3; ++round) {
        const ProgramRun ours = runProgram(
            CELSMITH_PROGRAM, {"render", model, "--look", "basic", "--samples", "4", "-o", scratch("whole.png")});
        const ProgramRun theirs = peer.renderStill();
        for (const auto& [list, value] : std::views::zip(
                 runs, std::array{ours.milliseconds, theirs.milliseconds, ours.peakMegabytes, theirs.peakMegabytes})) {
            list.push_back(value);
        }
    }
    report("Start to a finished PNG, 4 samples", ratioText(median(runs[0]), median(runs[1]), "ms"));
    report("Its peak memory", ratioText(median(runs[2]), median(runs[3]), "MB"));
}

} // namespace

void measureFrames(const QString& model, bool isFirst) {
    const QString name = QFileInfo(model).baseName() + ": ";
    const Shot basic = framedShot(model, "basic", fullHd);
    const Peer peer(model, basic.camera);
    const int frames = peer.frames();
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
        keep(Godot, peer.frameTime());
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
    report(name + "`basic`, camera moving; Godot " + peer.description(), ratioText(best[Basic], best[Godot], "ms"));
    report(name + "`basic` in motion, with the sun moving too", ratioText(best[Sun], best[Godot], "ms"));
    report(name + "`cel` with Ink Lines, in motion", ratioText(best[Inked], best[Godot], "ms"));
    report(name + "`basic` in one colour, with no light or shadow", ratioText(best[Unshaded], best[Godot], "ms"));
    report(name + "`cel` without Ink Lines, in motion", ratioText(best[Cel], best[Godot], "ms"));
    if (isFirst) {
        report(name + "split view against a single one", ratioText(best[Wiped], best[Single], "ms"));
        measureStartUp(model, peer);
    }
}

void measurePlaying(const QString& character, const QString& set) {
    constexpr float sizeOfSet = 30;
    Shot shot = framedShot(character, "basic", fullHd).addModel(set, {});
    const Bounds bounds = ownScene(*shot.scene, 1).bounds;
    const float scale = sizeOfSet / bounds.size().x;
    const glm::dvec3 place = glm::vec3(0, 0, -2) - scale * glm::vec3(bounds.centre().x, bounds.low.y, bounds.high.z);
    shot.look.otherModels.front().setup.set("size", double(scale));
    shot.look.otherModels.front().setup.set("position", place);
    shot.look.clip = "Walking_A";
    shot.camera = {.eye = {6, 5, 22}, .target = {0, 4, 0}};
    shot.options.smoothEdges = true;
    const Peer peer(character, shot.camera, {{set, place, scale}});
    const int frames = peer.frames();
    const auto play = [&](int frame, Shot& moved) { moved.look.time = frame % 24 / 24.0; };
    double ours = std::numeric_limits<double>::max();
    double theirs = ours;
    for (int round = 0; round < 3; ++round) {
        theirs = std::min(theirs, peer.frameTime());
        ours = std::min(ours, frameTime(shot, frames, play));
    }
    report(QString("%1 playing in %2, `basic` in motion; Godot %3")
               .arg(QFileInfo(character).baseName(), QFileInfo(set).baseName(), peer.description()),
           ratioText(ours, theirs, "ms"));
}

void measureTurntable(const QString& model) {
    constexpr int frames = 12;
    const auto turntable = [&](int count) {
        return runProgram(CELSMITH_PROGRAM, {"render", model, "--look", "cel", "--size", "960x540", "--turntable",
                                             QString::number(frames + 1), "--frames", QString("1-%1").arg(count), "-o",
                                             scratch("turn/a.png")})
            .milliseconds;
    };
    turntable(1);
    const double ours = (turntable(frames + 1) - turntable(1)) / frames;
    must(writeExport(exportOf(framedShot(model, "cel", {960, 540}), "blender"), scratch("turn/blender")));
    const QString output =
        must(runBlenderScript(CELSMITH_SOURCE "/tests/benchmark/turntable.py", {scratch("turn/blender")}));
    report("A turntable's frame in `cel`, 960×540 and 16 samples, with its PNG; Blender's EEVEE",
           ratioText(ours, output.section("frame_ms ", 1).section('\n', 0, 0).toDouble(), "ms"));
}

} // namespace celsmith
