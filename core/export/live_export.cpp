#include "core/export/live_export.h"

#include "core/export/targets.h"

#include <QDir>

namespace celsmith {

Result<FolderSurvey> LiveExport::follow(const Look& look, const std::shared_ptr<const Scene>& scene) {
    return compileLook(look, scene, *m_images).and_then([&](const CompiledScene& compiled) {
        const bool keepsModels = m_compiled && m_compiled->scene == scene &&
                                 m_compiled->look.variants == compiled.look.variants &&
                                 changesBetween(m_compiled->look, compiled.look).kind <= ChangeKind::Value;
        const ExportRequest request{.compiled = compiled,
                                    .camera = m_camera,
                                    .size = m_size,
                                    .name = QDir(m_folder).dirName(),
                                    .atOtherValues = keepsModels ? &m_written : nullptr,
                                    .images = m_images};
        return compiled.checkImages()
            .and_then([&] { return makeExport(m_written.target, request); })
            .and_then([&](Export made) {
                made.files[referencePicture] = m_written.files.value(referencePicture);
                made.inputs = QStringList(made.inputs + m_written.inputs);
                made.inputs.removeDuplicates();
                return updateExport(made, m_written, m_folder).transform([&](const FolderSurvey& found) {
                    m_written = std::move(made);
                    m_compiled = compiled;
                    return found;
                });
            });
    });
}

} // namespace celsmith
