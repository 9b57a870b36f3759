#pragma once

#include "render/output/still.h"

namespace celsmith {

/// Of the pixels that the model covers in our own picture, at one sample, the share on which `theirs` is within 4/255.
/// Pixels that differ elsewhere count too.
Result<double> matchWith(const QImage& theirs, StillRenderer& renderer, const Look& look,
                         const std::shared_ptr<const Scene>& scene, const Camera& camera);

} // namespace celsmith
