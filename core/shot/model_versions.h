#pragma once

#include "core/base/result.h"
#include "core/look/look.h"
#include "core/scene/scene.h"

namespace celsmith {

/// Whether two files hold one model at different stages, going by their names and by the names in them.
bool areVersionsOfOneModel(const Scene& first, const Scene& second);

/// Reads the model at `path` for a look that may have been made on another. A look's relinks are for its own model:
/// another version of it takes those for the textures that it lacks, and any other model takes none.
/// `own` is the look's model, if that is at hand.
Result<std::shared_ptr<const Scene>> importModelFor(const Look& look, const QString& path,
                                                    const Progress& progress = {},
                                                    std::shared_ptr<const Scene> own = nullptr);

} // namespace celsmith
