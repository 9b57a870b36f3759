#pragma once

#include "core/shading/stage.h"

namespace celsmith {

struct WrittenModel {
    /// Where a draw of the stage ended up.
    struct Surface {
        QString path; ///< Node names from the top, joined by `/`.
        int index = 0;
    };

    QByteArray glb;
    std::vector<Surface> surfaces; ///< One for each draw.
};

/// The stage's meshes, a node for each object, with plain names. Hull normals are in TEXCOORD_2 to 4.
/// Materials are placeholders named after `materialNames`, for the engine's own to replace.
WrittenModel writeGlb(const Stage& stage, const QStringList& materialNames);

} // namespace celsmith
