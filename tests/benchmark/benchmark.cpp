// Prints the figures of docs/speed.md. Arguments: the names of the parts to run, and glTF models for those that take
// them. With no part it runs all; with no model, it takes the three real ones and a generated scene.
#include "core/base/blender.h"
#include "core/export/godot/runner.h"
#include "render/gpu/device.h"
#include "tests/benchmark/edit_measures.h"
#include "tests/benchmark/file_measures.h"
#include "tests/benchmark/frame_measures.h"
#include "tests/benchmark/game_measures.h"
#include "tests/benchmark/heavy_scene.h"
#include "tests/benchmark/measure.h"
#include "tests/benchmark/wait_measures.h"
#include "tests/benchmark/window_measures.h"
#include "tests/support/test.h"

using namespace celsmith;

namespace {

int measureAll(const QStringList& arguments) {
    const QStringList parts{"frames", "playing", "turntable", "loading", "commands",
                            "edits",  "game",    "window",    "waits"};
    QStringList models = arguments;
    const bool wantsAll = models.removeIf([&](const QString& it) { return parts.contains(it); }) == 0;
    const auto wants = [&](const char* part) { return wantsAll || arguments.contains(part); };
    const QString tokyo = realModel("littlest-tokyo/LittlestTokyo.glb");
    const QString diorama = realModel("space-diorama/space_exploration.glb");
    const bool hasRealModels = models.isEmpty() && QFile::exists(tokyo);
    if (models.isEmpty()) {
        models = {realModel(mage), diorama, tokyo, writeHeavyScene(2000, 200, 32)};
    }
    models.removeIf([](const QString& model) { return !QFile::exists(model); });
    if (godotProgram().isEmpty() || models.isEmpty()) {
        qFatal("The benchmark needs a model, and Godot on the path or in CELSMITH_GODOT.");
    }
    report("measure, on " + must(Device::open(bestBackend()))->description(), "result");
    report("---", "---");
    for (const QString& model : wants("frames") ? models : QStringList()) {
        measureFrames(model, model == models.first());
    }
    for (const QString& set : wants("playing") && hasRealModels ? QStringList{diorama, tokyo} : QStringList()) {
        measurePlaying(realModel(mage), set);
    }
    if (wants("turntable") && !blenderProgram().isEmpty()) {
        measureTurntable(models.first());
    }
    if (wants("loading")) {
        measureLoading();
    }
    const QStringList lightAndHeavy = hasRealModels ? QStringList{realModel(mage), realModel(shapell), tokyo} : models;
    if (wants("commands")) {
        measureCommands(lightAndHeavy);
    }
    if (wants("edits")) {
        measureEdits();
    }
    if (wants("game")) {
        measureInAGame(models.first());
    }
    if (wants("window")) {
        measureWindow(models.first());
    }
    if (wants("waits")) {
        measureWaits(lightAndHeavy);
    }
    return 0;
}

} // namespace

int main(int argc, char** argv) {
    // What an earlier run compiled or opened must not speed this one up.
    qputenv("MESA_SHADER_CACHE_DIR", scratch("driver").toLocal8Bit());
    qputenv("XDG_CACHE_HOME", scratch("cache").toLocal8Bit());
    return runAsTest([] { return measureAll(QCoreApplication::arguments().mid(1)); }, argc, argv);
}
