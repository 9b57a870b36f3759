#pragma once

#include "core/export/common/request.h"

namespace celsmith {

/// Keeps an exported folder in step with a look that is being edited, with no more work than each edit needs.
class LiveExport {
public:
    /// `written` is what the folder holds. Its camera and its reference picture stay.
    LiveExport(Export written, QString folder, const Camera& camera, QSize size)
        : m_written(std::move(written)), m_folder(std::move(folder)), m_camera(camera), m_size(size) {}

    Result<FolderSurvey> follow(const Look& look, const std::shared_ptr<const Scene>& scene);

private:
    Export m_written;
    QString m_folder;
    Camera m_camera;
    QSize m_size;
    std::shared_ptr<ImageCache> m_images = std::make_shared<ImageCache>();
    std::optional<CompiledScene> m_compiled; ///< Of `m_written`, once it has followed an edit.
};

} // namespace celsmith
