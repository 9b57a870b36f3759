#include "render/output/video.h"

#include "core/base/files.h"

#include <QDir>
#include <QFileInfo>
#include <QProcess>
#include <QStandardPaths>

namespace celsmith {
namespace {

QString suffixOf(const QString& path) {
    return QFileInfo(path).suffix().toLower();
}

QString encodingOptions(const VideoFrames& frames, const QString& suffix) {
    if (suffix == "gif") {
        return "-vf split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none";
    }
    // Colour is kept for pairs of pixels, so an odd last row or column is repeated. H.264 has to keep the repeat.
    const int width = frames.size.width();
    const int height = frames.size.height();
    const QString padding =
        QString("pad=iw+%1:ih+%2,fillborders=right=%1:bottom=%2:mode=smear").arg(width % 2).arg(height % 2);
    const QString cropping = suffix == "mp4" ? "null" : QString("crop=%1:%2:0:0:exact=1").arg(width).arg(height);
    // Players guess the colours unless they are named. Newer ffmpeg takes the names from the frames, older from
    // options.
    return QString("-vf format=rgba,%1,scale=out_color_matrix=bt709:out_range=tv,format=%2,%3,"
                   "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1 "
                   "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -crf 16 -b:v 0")
        .arg(padding, frames.hasAlpha ? "yuva420p" : "yuv420p", cropping);
}

} // namespace

QString ffmpegProgram() {
    return QStandardPaths::findExecutable("ffmpeg");
}

const QStringList& videoSuffixes() {
    static const QStringList suffixes{"mp4", "webm", "gif"};
    return suffixes;
}

bool isVideo(const QString& path) {
    return videoSuffixes().contains(suffixOf(path));
}

bool keepsAlpha(const QString& path) {
    return suffixOf(path) != "mp4";
}

QString alphaLossOf(const QString& path) {
    return !keepsAlpha(path) ? "MP4 cannot hold transparency, so it shows the look's background; WebM and PNG can"
           : suffixOf(path) == "gif"
               ? "GIF's transparency is only on or off, so edges are hard; WebM and PNG keep all of it"
               : "";
}

Result<> encodeVideo(const VideoFrames& frames, const QString& path, const Progress& progress) {
    const QString suffix = suffixOf(path);
    QProcess ffmpeg;
    ffmpeg.setWorkingDirectory(frames.folder);
    ffmpeg.start(ffmpegProgram(), QString("-nostdin -loglevel error -framerate %1 -start_number %2 -i frame.")
                                      .arg(frames.framesASecond)
                                      .arg(frames.first)
                                      .append("%04d.png " + encodingOptions(frames, suffix) + " video." + suffix)
                                      .split(' '));
    while (ffmpeg.state() != QProcess::NotRunning && !ffmpeg.waitForFinished(100)) {
        if (progress && !progress(1)) {
            return failure(cancellation());
        }
    }
    QFile video(QDir(frames.folder).filePath("video." + suffix));
    if (ffmpeg.exitStatus() != QProcess::NormalExit || ffmpeg.exitCode() != 0 || !video.open(QIODevice::ReadOnly)) {
        return failure(path +
                       ": ffmpeg failed: " + QString::fromUtf8(ffmpeg.readAllStandardError()).simplified().left(300));
    }
    return writeAtomically(path, video.readAll());
}

} // namespace celsmith
