#pragma once

#include "core/look/presets/library.h"
#include "render/output/review.h"
#include "ui/tasks/files.h"
#include "ui/tasks/live_link.h"
#include "ui/tasks/render_queue.h"

namespace celsmith {

/// Exports for the window, off the UI thread. Progress and notices go through `Files`.
class Exports : public QObject {
    Q_OBJECT

public:
    Exports(Document& document, Files& files, QRhi::Implementation backend, QWidget* window);

    ~Exports() override { m_isEnding = true; }

    void askExport(const QString& target);
    /// The open look, to where it last went, with no questions.
    void exportAgain();
    /// Exports again, and from then on at each edit.
    void setLive(bool isLive);
    /// The preset alone, on a ball.
    void askPresetExport(const QString& target, const Preset& preset);
    /// Renders the look in `godot` or `blender` from the current camera. Asks where that is, if it is not known.
    void askEngine(const QString& target, QSize size);
    bool isBusy() const { return m_queue.isBusy() || m_live.isBusy(); }

signals:
    void liveChanged(bool isLive);
    void enginePictured(const QImage& picture, const QString& label);

private:
    RenderJob openJob() const {
        return {m_document.posedLook(), m_document.scene(), m_document.camera(), {}, {m_document.path()}};
    }
    /// `stem` is the path to suggest, less its ending.
    void listLosses(const QString& target, const RenderJob& job, const QString& stem);
    void askPath(const QString& target, const RenderJob& job, const QString& stem);
    /// A folder that is in use for something else gets one of `folderName` inside it.
    void exportTo(const QString& target, const RenderJob& job, const QString& path, const QString& folderName);
    void saveJson(const Look& look, const QString& path);
    /// Compiles the job, and hands what `work` makes of it to `use`.
    void withCompiled(const QString& task, const RenderJob& job, const auto& work, const auto& use);
    void writeFolder(const Export& made, const FolderSurvey& found, const QString& folder, const RenderJob& job);

    /// Of the last export of the open look.
    struct Destination {
        QString model;
        QString target;
        QString path;
        QString folderName;
    };

    Document& m_document;
    Files& m_files;
    QWidget* m_window;
    std::optional<Destination> m_last;
    bool m_wantsLive = false;
    LiveLink m_live{m_document};
    std::atomic_bool m_isEnding = false;
    RenderQueue m_queue;
};

} // namespace celsmith
