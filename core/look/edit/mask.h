#pragma once

#include "core/look/look.h"
#include "core/scene/scene.h"

namespace celsmith {

/// What the artist picked, on materials of the model that share one texture. With both parts and colours, the
/// colours within those parts.
struct MaskPicks {
    QStringList modelMaterials;
    Parts parts;
    std::vector<Color> colors;
    double tolerance = 0.12; ///< As a share of the range of a channel.

    bool isEmpty() const { return parts.empty() && colors.empty(); }
};

/// White where picked, over the first UV set, and as large as the material's texture.
QImage paintMask(const MaskPicks& picks, const Scene& scene);

/// Adds an Image node that reads the mask, to a material that has that model material to itself. Gives its id.
QString addMask(Look& look, const Scene& scene, const QString& modelMaterial, const QString& path);

/// Makes the surface glow in its own colour where that Image node is white.
void addGlow(Look& look, const QString& mask);

/// Paints the surface magenta there.
void showMask(Look& look, const QString& mask);

} // namespace celsmith
