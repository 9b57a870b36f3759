#pragma once

#include "core/look/look.h"
#include "core/scene/scene.h"

namespace celsmith {

/// The model's own shading under the rig, ground and background of `look`.
Look asImported(const Look& look);

/// A whole look that shows off a preset of any kind.
Look lookShowing(const Look& preset);

/// An image in the place of the model.
Look showingImage(const Look& look, const QString& path);

/// The material alone, on all of any model, with no ground and no screen chain.
Look withOnlyMaterial(Look look, const QString& material);

} // namespace celsmith
