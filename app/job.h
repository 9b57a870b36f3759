#pragma once

#include "app/arguments.h"
#include "render/still.h"

namespace celsmith {

/// What `render`, `export` and `bench` read from their shared options.
struct Job {
    Look look; ///< With every `--set` applied.
    std::shared_ptr<const Scene> scene;
    Camera camera;
    StillOptions still;
};

QCommandLineOption backendOption();
QList<QCommandLineOption> jobOptions();

enum class ModelUse { Always, OnlyIfGiven };

Outcome<Job> readJob(const QCommandLineParser& parser, ModelUse modelUse = ModelUse::Always);

Outcome<QRhi::Implementation> readBackend(const QCommandLineParser& parser);

/// Opens the device, prepares the job on it and hands it to `work`.
Outcome<> withRenderer(const QCommandLineParser& parser, const Job& job,
                       const std::function<Result<>(StillRenderer&, Device&)>& work);

/// Prints the stage's warnings. A missing image of the look's own would give a wrong picture, so it fails.
Result<> reportOn(const Stage& stage);

} // namespace celsmith
