#pragma once

#include "render/still.h"

namespace celsmith {

/// Empty if there is none on the path.
QString ffmpegProgram();

/// Makes the video that the suffix of `path` names from `frame.0001.png` and so on in `folder`, where it also works.
Result<> encodeVideo(const QString& folder, int firstFrame, double framesASecond, const QString& path,
                     const Progress& progress);

} // namespace celsmith
