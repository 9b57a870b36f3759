#pragma once

#include "core/look/presets/library.h"
#include "render/output/still.h"

namespace celsmith {

/// Something to render.
struct RenderJob {
    Look look;
    std::shared_ptr<const Scene> scene;
    Camera camera;
    StillOptions still;
    QStringList lookFiles; ///< Those that its looks were read from.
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
    bool showsVariants = false;    ///< On the sheet, before its presets.
    bool showsFace = false;        ///< Likewise: the subject's face under a whole sweep of the key light.
    bool framesHavePasses = false; ///< Which only EXR can hold.

    bool hasPasses() const { return kind == Passes || framesHavePasses; }
    bool moves() const { return kind == Turntable || kind == Clip; }
};

/// Writes `path`. Passes go beside it as `NAME.PASS.png`; and frames as `NAME.0001.png`, unless it names a video.
/// An `.exr` holds its passes as layers, and its frames are `NAME.0001.exr`.
/// It refuses to replace a file that the job reads, and removes the frames left from an earlier, longer sequence.
Result<> renderReview(StillRenderer& renderer, const RenderJob& job, const Review& review, const QString& path,
                      const Progress& progress);

/// The files that `renderReview` would write.
QStringList reviewFiles(const RenderJob& job, const Review& review, const QString& path);

/// The files that it would read.
QStringList inputsOf(const RenderJob& job, const Review& review);

} // namespace celsmith
