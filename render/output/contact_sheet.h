#pragma once

#include "core/look/presets/library.h"
#include "render/output/review.h"

namespace celsmith {

/// The job's model in each variant, under each preset, or close up under each light, with a label. The whole sheet has
/// the job's size.
Result<QImage> contactSheet(StillRenderer& renderer, const RenderJob& job, const Review& review,
                            const Progress& progress);

/// The built-in presets of one kind. Looks tagged `plain`, which serve as references, are left out.
std::vector<Preset> builtInSheet(LookKind kind);

} // namespace celsmith
