#include "tests/benchmark/file_measures.h"

#include "core/export/targets.h"
#include "core/import/import.h"
#include "core/import/scene_cache.h"
#include "tests/benchmark/heavy_scene.h"
#include "tests/benchmark/measure.h"
#include "tests/support/test.h"

#include <QThread>

#include <assimp/Importer.hpp>

namespace celsmith {
namespace {

ProgramRun runToFirstPicture(const QString& model, const QStringList& options = {}) {
    return runProgram(CELSMITH_PROGRAM, QStringList{"render", model, "--look", "basic", "--samples", "1", "--size",
                                                    "64x64", "-o", scratch("small.png")} +
                                            options);
}

void forgetModels() {
    QDir(sceneCacheFolder()).removeRecursively();
    QDir(qEnvironmentVariable("XDG_CACHE_HOME") + "/Celsmith/models").removeRecursively();
}

void measureGrowth() {
    const auto firstTime = [](const QString& model, const QStringList& options) {
        runToFirstPicture(model, options);
        forgetModels();
        return runToFirstPicture(model, options);
    };
    const auto compare = [](const QString& what, const ProgramRun& large, const ProgramRun& small) {
        report(QString("Ten times the %1, start to first picture").arg(what),
               ratioText(large.milliseconds, small.milliseconds, "ms") + "; " +
                   ratioText(large.peakMegabytes, small.peakMegabytes, "MB"));
    };
    const ProgramRun base = firstTime(writeHeavyScene(200, 20, 32), {});
    compare("triangles", firstTime(writeHeavyScene(200, 20, 101), {}), base);
    compare("objects", firstTime(writeHeavyScene(2000, 20, 10), {}), base);
    compare("materials", firstTime(writeHeavyScene(200, 200, 32), {}), base);
    const auto crowd = [&](int count) {
        QStringList options;
        for (int i = 1; i < count; ++i) {
            options << "--add" << realModel(mage);
        }
        return firstTime(realModel(mage), options);
    };
    if (QFile::exists(realModel(mage))) {
        compare("models", crowd(20), crowd(2));
    }
}

void measureImport() {
    const QString heavy = writeHeavyScene(2000, 200, 32);
    // Only a file that has been at rest for a while is kept.
    QThread::sleep(3);
    std::array<std::vector<double>, 3> times;
    auto& [bare, first, again] = times;
    for (int round = 0; round < 3; ++round) {
        forgetModels();
        bare.push_back(millisecondsOf([&] { Assimp::Importer().ReadFile(heavy.toStdString(), 0); }));
        for (std::vector<double>* list : {&first, &again}) {
            std::shared_ptr<const Scene> scene;
            list->push_back(millisecondsOf([&] { scene = must(importModel(heavy)); }));
        }
    }
    report("Opening 2 million triangles, against Assimp's bare read", ratioText(median(first), median(bare), "ms"));
    report("The same, when opened before", ratioText(median(again), median(bare), "ms"));
}

void measureLargeTextures(const QString& model) {
    runToFirstPicture(model);
    forgetModels();
    for (const char* when : {"the first time", "when opened before"}) {
        const ProgramRun run = runToFirstPicture(model);
        report(QString("Shapell, with four 4K textures, start to first picture, %1").arg(when),
               QString("%1 ms, %2 MB").arg(qRound(run.milliseconds)).arg(qRound(run.peakMegabytes)));
    }
}

} // namespace

void measureLoading() {
    measureGrowth();
    measureImport();
    if (QFile::exists(realModel(shapell))) {
        measureLargeTextures(realModel(shapell));
    }
}

void measureCommands(const QStringList& models) {
    const auto measure = [&](const QString& label, const QStringList& arguments, const QString& output) {
        QStringList results;
        for (const QString& model : models) {
            const QString name = QFileInfo(model).baseName();
            const QStringList call =
                arguments + QStringList{model, "--look", "anime", "-o", scratch(name + '/' + output)};
            results << QString("%1 %2 s").arg(name).arg(runProgram(CELSMITH_PROGRAM, call).milliseconds / 1000, 0, 'f',
                                                        1);
        }
        report(label, results.join(", "));
    };
    measure("`render` in `anime` at 64×64, the first time", {"render", "--size", "64x64"}, "small.png");
    measure("A still at 1080p", {"render"}, "still.png");
    measure("A turntable of 8 frames at 640×360", {"render", "--turntable", "8", "--size", "640x360"}, "turn.png");
    for (const auto& [name, target] : exportTargets().asKeyValueRange()) {
        measure("`export --to " + name + '`', {"export", "--to", name}, target.suffix ? name + ".glb" : name);
    }
}

} // namespace celsmith
