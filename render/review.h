#pragma once

#include "core/look/library.h"
#include "render/still.h"

namespace celsmith {

/// Something to render.
struct Job {
    Look look;
    std::shared_ptr<const Scene> scene;
    Camera camera;
    StillOptions still;
};

inline constexpr int mostFrames = 100000;

/// What to make of a job, for others to look at.
struct Review {
    enum Kind { Still, Passes, Turntable, Clip, Sheet };

    Kind kind = Still;
    int turntableFrames = 96;
    double framesASecond = 24;
    int firstFrame = 1;
    int lastFrame = mostFrames; ///< Or the last that there is.
    std::vector<Preset> sheet;

    bool moves() const { return kind == Turntable || kind == Clip; }
};

/// Those that ffmpeg is given.
const QStringList& videoSuffixes();

/// Writes `path`. Passes go beside it as `NAME.PASS.png`; and frames as `NAME.0001.png`, unless it names a video.
Result<> renderReview(StillRenderer& renderer, const Job& job, const Review& review, const QString& path,
                      const Progress& progress);

/// The files that `renderReview` would write.
QStringList reviewFiles(const Job& job, const Review& review, const QString& path);

} // namespace celsmith
