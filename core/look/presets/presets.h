#pragma once

#include "core/base/result.h"
#include "core/look/look.h"
#include "core/scene/scene.h"

namespace celsmith {

/// A material or outline preset goes to `material`; a whole look keeps the model, its visibility and the camera.
void applyPreset(Look& look, const Look& preset, const QString& material);

/// Applies a whole look, and keeps the parts that the artist has assigned. Those of a face, hair or other role go to
/// the new material for that role. Any that the new look has no place for stay in their own material, bypassed.
void applyLookKeepingParts(Look& look, const Look& preset, const Scene& scene);

/// A material or an outline goes to every material. A whole look keeps the parts that are assigned. `scene` may be
/// null.
void applyThroughout(Look& look, const Look& preset, const Scene* scene);

/// The piece of `look` to save as a preset; `material` gives a material or outline.
Result<Look> extractPreset(const Look& look, LookKind kind, const QString& material);

/// Adds a material wired to the output, with a copy of the graph of `like` if there is one. Gives its id.
QString addMaterialLike(Look& look, const QString& name, const QString& like);

/// A material or an outline goes to that part: to the material that names it, or else to a new one. Gives its id.
QString applyToPart(Look& look, const Look& preset, const QString& name, const Part& part,
                    const QString& presentMaterial);

} // namespace celsmith
