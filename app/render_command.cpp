#include "app/job.h"
#include "core/look/presets/library.h"
#include "core/look/presets/presets.h"
#include "core/look/variants/variants.h"
#include "render/output/contact_sheet.h"
#include "render/output/exr.h"
#include "render/output/video.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QTextStream>

#include <csignal>
#include <future>

namespace celsmith {
namespace {

volatile std::sig_atomic_t interrupted = 0;

Outcome<> readFrames(const QCommandLineParser& parser, Review& review) {
    static const QRegularExpression form(R"(^(\d{1,6})(?:-(\d{1,6}))?$)");
    if (parser.isSet("frames")) {
        const auto match = form.match(parser.value("frames"));
        review.firstFrame = match.captured(1).toInt();
        review.lastFrame = match.captured(match.lastCapturedIndex()).toInt();
        if (review.firstFrame < 1 || review.lastFrame < review.firstFrame) {
            return wrongCall(
                QString("--frames: expected FIRST-LAST, counted from 1, found \"%1\"").arg(parser.value("frames")));
        }
    }
    return numberOption(parser, "fps", 1, 240, review.framesASecond)
        .and_then([&](double rate) {
            review.framesASecond = rate;
            return countOption(parser, "turntable", mostFrames, review.turntableFrames);
        })
        .transform([&](int frames) { review.turntableFrames = frames; });
}

Outcome<> readSheet(const QCommandLineParser& parser, Review& review) {
    for (const QString& entry : parser.values("sheet")) {
        if (entry == "variants") {
            review.showsVariants = true;
        } else if (entry == "face") {
            review.showsFace = true;
        } else if (const qsizetype kind = lookKindNames().indexOf(entry.chopped(entry.endsWith('s') ? 1 : 0));
                   kind >= 0 && LookKind(kind) != LookKind::Group) {
            review.sheet.append_range(builtInSheet(LookKind(kind)));
        } else if (const auto preset = orFail(findPreset(entry))) {
            review.sheet.push_back({QFileInfo(entry).baseName(), entry, *preset});
        } else {
            return std::unexpected(preset.error());
        }
    }
    return {};
}

Outcome<Review> readReview(const QCommandLineParser& parser, const QString& path) {
    Review review;
    const QStringList kinds{"passes", "turntable", "animate", "sheet"};
    review.framesHavePasses =
        isExr(path) && parser.isSet("passes") && (parser.isSet("turntable") || parser.isSet("animate"));
    for (const QString& kind : kinds.mid(review.framesHavePasses ? 1 : 0)) {
        if (parser.isSet(kind) && std::exchange(review.kind, Review::Kind(kinds.indexOf(kind) + 1)) != Review::Still) {
            return wrongCall("give only one of --" + kinds.join(", --") + "; only EXR frames can have passes");
        }
    }
    const bool moves = review.moves();
    const bool isSheet = review.kind == Review::Sheet;
    const QString suffix = QFileInfo(path).suffix().toLower();
    if (suffix != "png" && !(isExr(path) && !isSheet) && !(moves && videoSuffixes().contains(suffix))) {
        return wrongCall(QString("-o FILE.png is needed") + (isSheet ? "" : ", or .exr") +
                         (moves ? ", ." + videoSuffixes().join(", .") : QString()));
    }
    if (const auto bits = choiceOption(parser, "bits", {"8", "16"}, "8"); !bits) {
        return std::unexpected(bits.error());
    }
    if (parser.isSet("bits") && (suffix != "png" || isSheet)) {
        return wrongCall("--bits is for a PNG still or frames");
    }
    if (!moves && (parser.isSet("frames") || parser.isSet("fps"))) {
        return wrongCall("--frames and --fps need --turntable or --animate");
    }
    return readFrames(parser, review).and_then([&] { return readSheet(parser, review); }).transform([&] {
        return review;
    });
}

Outcome<> readSplit(const QCommandLineParser& parser, RenderJob& job) {
    StillOptions& still = job.still;
    if ((parser.isSet("split") || parser.isSet("against")) && !parser.isSet("view")) {
        still.view = "split";
    }
    return choiceOption(parser, "split", splitModeNames(), splitModeNames().first()).and_then([&](const QString& mode) {
        still.split.mode = Split::Mode(splitModeNames().indexOf(mode));
        if (variantNames(job.look).contains(parser.value("against"))) {
            still.before = withVariantShown(job.look, parser.value("against"));
            return Outcome<>();
        }
        return parser.isSet("against") ? orFail(findLook(parser.value("against"))).transform([&](const Look& look) {
            applyPreset(still.before.emplace(job.look), look, {});
        })
                                       : Outcome<>();
    });
}

Outcome<> render(const QCommandLineParser& parser) {
    const QString path = parser.value("output");
    int shown = -1;
    const Progress progress = [&](double done) {
        if (const int percent = int(done * 100); parser.isSet("progress") && std::exchange(shown, percent) != percent) {
            QTextStream(stderr) << percent << "%\n";
        }
        return interrupted == 0;
    };
    return readReview(parser, path).and_then([&](const Review& review) {
        // The driver loads while the model is read.
        auto reading = std::async(std::launch::async, [&] { return readJob(parser); });
        std::ignore = readBackend(parser);
        return reading.get().and_then([&](RenderJob job) {
            if (review.kind == Review::Clip) {
                chooseClipIfNone(job);
            }
            if (const QString loss = alphaLossOf(path); job.still.transparent && !loss.isEmpty()) {
                printWarning(loss);
            }
            job.still.hasSixteenBits = parser.value("bits") == "16";
            job.lookFiles << parser.value("against");
            return readSplit(parser, job).and_then([&] {
                return withRenderer(parser, job, [&](StillRenderer& renderer, Device&) {
                    for (const int signal : {SIGINT, SIGTERM}) {
                        std::signal(signal, [](int) { interrupted = 1; });
                    }
                    return renderReview(renderer, job, review, path, progress);
                });
            });
        });
    });
}

} // namespace

Command renderCommand() {
    const QList<QCommandLineOption> own{
        {{"o", "output"},
         "The picture to write, as .png or as linear floats in .exr; or for frames, also a ." +
             videoSuffixes().join(", .") + '.',
         "FILE.png"},
        {"passes", "Also writes each buffer, as FILE.PASS.png; or within an .exr, the layers for compositing."},
        {"bits", "Bits a channel of a PNG: 8 or 16. Default: 8.", "N"},
        {"turntable", "Turns the model once in N frames, as FILE.0001.png and so on.", "N"},
        {"animate", "Renders every frame of the clip."},
        {"fps", "Frames a second. Default: 24.", "N"},
        {"frames", "Only these frames, counted from 1.", "FIRST-LAST"},
        {"sheet",
         "A contact sheet of the face under every light, or of variants, looks, rigs, outlines, materials or screens; "
         "or, repeated, of the presets "
         "named.",
         "KIND|PRESET"},
        {"against", "A split view with this variant or look on the left.", "NAME|FILE"},
        {"split", "A split view: " + splitModeNames().join(", ") + '.', "MODE"},
        {"progress", "Prints the percentage done on standard error."}};
    return {"render",
            "[MODEL]",
            "Renders a still, frames or a sheet. Needs neither display nor GPU.",
            own + jobOptions(),
            Command::Needs::Graphics,
            render};
}

} // namespace celsmith
