#include "render/output/review.h"

#include "core/base/files.h"
#include "core/compile/light_editing.h"
#include "core/look/views.h"
#include "core/shot/model_setup.h"
#include "render/output/contact_sheet.h"
#include "render/output/layers.h"
#include "render/output/picture_writer.h"
#include "render/output/video.h"

#include <QFileInfo>
#include <QTemporaryDir>

namespace celsmith {
namespace {

constexpr auto frameMark = "Celsmith frame";

QString beside(const QString& path, const QString& part) {
    const QFileInfo file(path);
    return file.dir().filePath(file.completeBaseName() + '.' + part + (isExr(path) ? ".exr" : ".png"));
}

int frameCount(const RenderJob& job, const Review& review) {
    const float duration = playDuration(job.look, *job.scene);
    // The last moment is left out, since a loop shows it as its first.
    return review.kind == Review::Turntable ? review.turntableFrames
           : duration > 0 || job.scene->clip(job.look.clip)
               ? std::clamp(int(std::lround(duration * review.framesASecond)), 1, mostFrames)
               : 0;
}

RenderJob frameOf(RenderJob job, const Review& review, int frame) {
    if (review.kind == Review::Clip) {
        job.look.time = (frame - 1) / review.framesASecond;
    } else {
        // The lights go round with the camera, so it is the model that seems to turn.
        const double degrees = -360.0 * (frame - 1) / review.turntableFrames;
        job.camera.orbit(degrees, 0);
        turnRig(job.look, degrees);
        if (job.still.before) {
            turnRig(*job.still.before, degrees);
        }
    }
    return job;
}

/// The job for the file of that index in `reviewFiles`.
RenderJob jobFor(RenderJob job, const Review& review, qsizetype index) {
    if (review.moves()) {
        return frameOf(job, review, review.firstFrame + int(index));
    }
    if (review.kind == Review::Passes && index > 0) {
        job.still.view = bufferViews()[index - 1];
        job.still.transparent = true;
    }
    return job;
}

QString framePath(const QString& path, int frame) {
    return beside(path, QString::asprintf("%04d", frame));
}

QString fingerprintOfPixels(const QImage& image) {
    const QImage pixels = image.convertToFormat(QImage::Format_RGBA8888);
    return fingerprint({pixels.constBits(), pixels.sizeInBytes()});
}

/// The fingerprint shows that a frame is ours, and has not been retouched.
void markAsFrame(QImage& image) {
    image.setText(frameMark, fingerprintOfPixels(image));
}

void removeFramesAfter(int last, const QString& path, const QStringList& inputs) {
    const QFileInfo named(path);
    for (const QString& name : named.dir().entryList({"*.png"}, QDir::Files)) {
        const int frame = name.section('.', -2, -2).toInt();
        const QString file = named.dir().filePath(name);
        if (frame > last && file == framePath(path, frame) && checkSparesInputs({file}, inputs)) {
            if (const QImage image(file); !image.isNull() && image.text(frameMark) == fingerprintOfPixels(image)) {
                QFile::remove(file);
            }
        }
    }
}

/// Of what was prepared.
Result<> writePicture(StillRenderer& renderer, const RenderJob& job, const Review& review, const QString& path,
                      PictureWriter& writer, const Progress& progress) {
    if (isExr(path)) {
        return renderLayers(renderer, job.camera, review.hasPasses(), progress).and_then([&](const FloatImage& image) {
            return writeExr(image, path);
        });
    }
    return renderer.picture(job.camera, progress).and_then([&](const QImage& image) {
        return writer.write(image, path, review.moves() ? markAsFrame : nullptr);
    });
}

Result<> renderFiles(StillRenderer& renderer, const RenderJob& whole, const Review& review, const QStringList& paths,
                     const Progress& progress) {
    PictureWriter writer;
    Result<> done;
    for (qsizetype i = 0; done && i < paths.size(); ++i) {
        const RenderJob job = jobFor(whole, review, i);
        // Frames differ only in their moment, their camera and the turn of their rigs.
        done = (i > 0 && review.moves() ? renderer.update(job.look, job.still.before)
                                        : renderer.prepare(job.look, job.scene, job.still))
                   .and_then([&] {
                       return writePicture(renderer, job, review, paths[i], writer,
                                           partOf(progress, size_t(i), size_t(paths.size())));
                   });
    }
    return done.and_then([&] { return writer.finish(); });
}

} // namespace

QStringList reviewFiles(const RenderJob& job, const Review& review, const QString& path) {
    QStringList paths;
    if (!review.moves() || isVideo(path)) {
        paths << path;
        for (const QString& view : review.kind == Review::Passes && !isExr(path) ? bufferViews() : QStringList()) {
            paths << beside(path, view);
        }
        return paths;
    }
    for (int frame = review.firstFrame; frame <= std::min(review.lastFrame, frameCount(job, review)); ++frame) {
        paths << framePath(path, frame);
    }
    return paths;
}

QStringList inputsOf(const RenderJob& job, const Review& review) {
    QStringList inputs =
        job.lookFiles + sourceFiles(job.look, *job.scene) + sourceFiles(job.still.before.value_or(Look()), *job.scene);
    for (const Preset& preset : review.sheet) {
        inputs << preset.path << sourceFiles(preset.contents, *job.scene);
    }
    return inputs;
}

Result<> renderReview(StillRenderer& renderer, const RenderJob& job, const Review& review, const QString& path,
                      const Progress& progress) {
    const QStringList inputs = inputsOf(job, review);
    if (auto spares = checkSparesInputs(reviewFiles(job, review, path), inputs); !spares) {
        return spares;
    }
    if (review.kind == Review::Sheet) {
        return contactSheet(renderer, job, review, progress).and_then([&](const QImage& sheet) {
            return writeAtomically(path, encodePicture(sheet));
        });
    }
    if (const int count = frameCount(job, review);
        review.moves() && review.firstFrame > std::min(count, review.lastFrame)) {
        return failure(count == 0 ? "nothing moves: choose a clip, a motion, or the pose idle or walk"
                                  : QString("there are no such frames: they run from 1 to %1").arg(count));
    }
    if (!review.moves() || !isVideo(path)) {
        return renderFiles(renderer, job, review, reviewFiles(job, review, path), progress).transform([&] {
            if (review.moves()) {
                removeFramesAfter(frameCount(job, review), path, inputs);
            }
        });
    }
    if (ffmpegProgram().isEmpty()) {
        return failure(path + ": video needs ffmpeg on the path; a .png gives a sequence without it");
    }
    RenderJob filmed = job;
    if (job.still.transparent && !keepsAlpha(path)) {
        filmed.still.transparent = false;
        filmed.still.floor = Floor::Whole;
    }
    const QTemporaryDir frames;
    return renderFiles(renderer, filmed, review, reviewFiles(job, review, frames.filePath("frame.png")), progress)
        .and_then([&] {
            return encodeVideo(
                {frames.path(), review.firstFrame, review.framesASecond, job.still.size, filmed.still.transparent},
                path, progress);
        });
}

} // namespace celsmith
