#pragma once

#include "app/arguments.h"
#include "render/output/review.h"

namespace celsmith {

QCommandLineOption backendOption();
QList<QCommandLineOption> jobOptions();

/// Those that `readModelFor` reads.
QList<QCommandLineOption> modelChoiceOptions();
/// `model`, or if that is empty the look's own.
Outcome<std::shared_ptr<const Scene>> readModelFor(const QCommandLineParser& parser, const Look& look,
                                                   const QString& model);

enum class ModelUse { Always, OnlyIfGiven };

/// What `render`, `export` and `bench` read from their shared options, with every `--set` applied.
/// With a `preset`, the look is one that shows it, and the model is a ball unless one is given.
Outcome<RenderJob> readJob(const QCommandLineParser& parser, ModelUse modelUse = ModelUse::Always,
                           const Look* preset = nullptr);

/// The same for one of several MODELs.
Outcome<RenderJob> readJobOn(const QString& model, const QCommandLineParser& parser,
                             ModelUse modelUse = ModelUse::Always, const Look* preset = nullptr);

/// Gives the subject its first clip, if it has been given none and no other model plays one.
void chooseClipIfNone(RenderJob& job);

Outcome<QRhi::Implementation> readBackend(const QCommandLineParser& parser);

/// Opens the device, prepares the job on it and hands it to `work`.
Outcome<> withRenderer(const QCommandLineParser& parser, const RenderJob& job,
                       const std::function<Result<>(StillRenderer&, Device&)>& work);

/// Prints the compiled scene's warnings. A missing image of the look's own would give a wrong picture, so it fails.
Result<> reportOn(const CompiledScene& compiled);

} // namespace celsmith
