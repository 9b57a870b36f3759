#include "render/video.h"

#include "core/files.h"

#include <QFileInfo>
#include <QProcess>
#include <QStandardPaths>

namespace celsmith {

QString ffmpegProgram() {
    return QStandardPaths::findExecutable("ffmpeg");
}

Result<> encodeVideo(const QString& folder, int firstFrame, double framesASecond, const QString& path,
                     const Progress& progress) {
    const QString suffix = QFileInfo(path).suffix().toLower();
    // Players need even sides, and guess the colour matrix unless it is named.
    const QString options = suffix == "gif"
                                ? "-vf split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none"
                                : "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709 -pix_fmt yuv420p "
                                  "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -crf 16 -b:v 0";
    QProcess ffmpeg;
    ffmpeg.setWorkingDirectory(folder);
    ffmpeg.start(ffmpegProgram(), QString("-nostdin -loglevel error -framerate %1 -start_number %2 -i frame.")
                                      .arg(framesASecond)
                                      .arg(firstFrame)
                                      .append("%04d.png " + options + " video." + suffix)
                                      .split(' '));
    while (ffmpeg.state() != QProcess::NotRunning && !ffmpeg.waitForFinished(100)) {
        if (progress && !progress(1)) {
            return failure(cancelledMessage);
        }
    }
    QFile video(QDir(folder).filePath("video." + suffix));
    if (ffmpeg.exitStatus() != QProcess::NormalExit || ffmpeg.exitCode() != 0 || !video.open(QIODevice::ReadOnly)) {
        return failure(path +
                       ": ffmpeg failed: " + QString::fromUtf8(ffmpeg.readAllStandardError()).simplified().left(300));
    }
    return writeAtomically(path, video.readAll());
}

} // namespace celsmith
