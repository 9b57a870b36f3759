#pragma once

#include "core/compile/compiled_scene.h"
#include "core/export/common/export.h"

namespace celsmith {

/// Renders a look, for a target that holds pictures.
using Painter =
    std::function<Result<QImage>(const Look&, const std::shared_ptr<const Scene>&, const Camera&, QSize, int samples)>;

struct ExportRequest {
    const CompiledScene& compiled;
    Camera camera;
    QSize size;
    QString name; ///< Tells this export from others in one project. It may be any text.
    Painter paint;
    QStringList lookFiles; ///< Those that the look was read from.
    /// Textures and meshes stay as they are, where the engine would compress them and make simpler ones.
    bool isLossless = false;
    /// An export that differs from this one only in values.
    const Export* atOtherValues = nullptr;
    /// Outlasts the export, so that the next one need not read and encode the look's images again.
    std::shared_ptr<ImageCache> images = std::make_shared<ImageCache>();

    /// Wider than the viewport's range, so that the camera can be moved in the engine.
    glm::vec2 clipRange() const { return camera.clipRange(compiled.bounds()) * glm::vec2(0.1f, 4); }
};

} // namespace celsmith
