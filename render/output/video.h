#pragma once

#include "core/base/result.h"

#include <QSize>
#include <QStringList>

namespace celsmith {

/// Empty if there is none on the path.
QString ffmpegProgram();

/// Those that ffmpeg is given.
const QStringList& videoSuffixes();
bool isVideo(const QString& path);

/// Whether the format of `path` holds any transparency.
bool keepsAlpha(const QString& path);
/// What that format does to a transparent picture, for the user; empty if it keeps it whole.
QString alphaLossOf(const QString& path);

/// `frame.0001.png` and so on, in a folder that ffmpeg also works in.
struct VideoFrames {
    QString folder;
    int first = 1;
    double framesASecond = 24;
    QSize size;
    bool hasAlpha = false;
};

/// Makes the video that the suffix of `path` names.
Result<> encodeVideo(const VideoFrames& frames, const QString& path, const Progress& progress);

} // namespace celsmith
