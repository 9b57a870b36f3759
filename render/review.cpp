#include "render/review.h"

#include "core/files.h"
#include "core/look/model_setup.h"
#include "core/look/views.h"
#include "core/shading/light_editing.h"
#include "render/contact_sheet.h"
#include "render/video.h"

#include <QFileInfo>
#include <QTemporaryDir>

namespace celsmith {
namespace {

bool isVideo(const QString& path) {
    return videoSuffixes().contains(QFileInfo(path).suffix().toLower());
}

QString beside(const QString& path, const QString& part) {
    const QFileInfo file(path);
    return file.dir().filePath(file.completeBaseName() + '.' + part + ".png");
}

int frameCount(const Job& job, const Review& review) {
    const Clip* clip = job.scene->clip(job.look.clip);
    // The last moment is left out, since a loop shows it as its first.
    return review.kind == Review::Turntable ? review.turntableFrames
           : clip ? std::clamp(int(std::lround(clip->duration * review.framesASecond)), 1, mostFrames)
                  : 0;
}

Job frameOf(Job job, const Review& review, int frame) {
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
Job jobFor(Job job, const Review& review, qsizetype index) {
    if (review.moves()) {
        return frameOf(job, review, review.firstFrame + int(index));
    }
    if (review.kind == Review::Passes && index > 0) {
        job.still.view = bufferViews()[index - 1];
        job.still.transparent = true;
    }
    return job;
}

Result<> renderFiles(StillRenderer& renderer, const Job& whole, const Review& review, const QStringList& paths,
                     const Progress& progress) {
    Result<> done;
    for (qsizetype i = 0; done && i < paths.size(); ++i) {
        const Job job = jobFor(whole, review, i);
        done = renderer.prepare(job.look, job.scene, job.still)
                   .and_then(
                       [&] { return renderer.picture(job.camera, partOf(progress, size_t(i), size_t(paths.size()))); })
                   .and_then([&](const QImage& image) { return writeAtomically(paths[i], encodePng(image)); });
    }
    return done;
}

} // namespace

const QStringList& videoSuffixes() {
    static const QStringList suffixes{"mp4", "webm", "gif"};
    return suffixes;
}

QStringList reviewFiles(const Job& job, const Review& review, const QString& path) {
    QStringList paths;
    if (!review.moves() || isVideo(path)) {
        paths << path;
        for (const QString& view : review.kind == Review::Passes ? bufferViews() : QStringList()) {
            paths << beside(path, view);
        }
        return paths;
    }
    for (int frame = review.firstFrame; frame <= std::min(review.lastFrame, frameCount(job, review)); ++frame) {
        paths << beside(path, QString::asprintf("%04d", frame));
    }
    return paths;
}

Result<> renderReview(StillRenderer& renderer, const Job& job, const Review& review, const QString& path,
                      const Progress& progress) {
    if (review.kind == Review::Sheet) {
        return contactSheet(renderer, job, review.sheet, progress).and_then([&](const QImage& sheet) {
            return writeAtomically(path, encodePng(sheet));
        });
    }
    if (const int count = frameCount(job, review);
        review.moves() && review.firstFrame > std::min(count, review.lastFrame)) {
        return failure(count == 0 ? "choose one of the model's clips first"
                                  : QString("there are no such frames: they run from 1 to %1").arg(count));
    }
    if (!review.moves() || !isVideo(path)) {
        return renderFiles(renderer, job, review, reviewFiles(job, review, path), progress);
    }
    if (ffmpegProgram().isEmpty()) {
        return failure(path + ": video needs ffmpeg on the path; a .png gives a sequence without it");
    }
    const QTemporaryDir frames;
    return renderFiles(renderer, job, review, reviewFiles(job, review, frames.filePath("frame.png")), progress)
        .and_then([&] { return encodeVideo(frames.path(), review.firstFrame, review.framesASecond, path, progress); });
}

} // namespace celsmith
