#pragma once

#include "core/look/look.h"
#include "core/scene/scene.h"

namespace celsmith {

/// What the artist picked on one material of the model. With both parts and colours, the colours within those parts.
struct MaskPicks {
    QString modelMaterial;
    Parts parts;
    std::vector<Color> colors;
    double tolerance = 0.12; ///< As a share of the range of a channel.

    bool isEmpty() const { return parts.empty() && colors.empty(); }
};

/// White where picked, over the first UV set, and as large as the material's texture.
QImage paintMask(const MaskPicks& picks, const Scene& scene);

/// Adds an Image node that reads the mask, to a material that has that model material to itself. Gives its id.
QString addMask(Look& look, const Scene& scene, const QString& modelMaterial, const QString& path);

/// Makes the surface glow where that Image node is white: in its own colour, unless one is given.
void addGlow(Look& look, const QString& mask, std::optional<Color> color = {});

} // namespace celsmith
