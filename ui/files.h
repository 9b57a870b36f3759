#pragma once

#include "core/export/export.h"
#include "ui/background_job.h"
#include "ui/document.h"

#include <QWidget>
#include <rhi/qrhi.h>

namespace celsmith {

/// Opens, saves and exports for the window, asking before any work is lost. The slow parts run off the UI thread.
class Files : public QObject {
    Q_OBJECT

public:
    Files(Document& document, QWidget* window);

    /// A model, a look or a preset; an empty path opens the sample. A failure leaves the open work as it is.
    void open(const QString& path);
    void askOpen();
    /// Reads the model again, with these files for the textures that it names.
    void relink(const QMap<QString, QString>& files);
    /// Asks for the file of one missing texture, and looks for the others beside it.
    void askRelink(const QString& texture);
    void newLook();
    bool save();
    bool saveAs();
    void askExport(const QString& target);
    /// Renders the look in Godot from the current camera. Asks where Godot is, if that is not known.
    void askGodot(QSize size, QRhi::Implementation backend);
    void exportTo(const QString& target, const QString& path);
    /// Whether the open work may go: it is saved, or the artist gives it up.
    bool confirmDiscard();
    bool isBusy() const { return m_loading.isBusy() || m_exporting.isBusy(); }

signals:
    /// An empty task means that it has ended, and a negative percentage that its length is unknown.
    void progressed(const QString& task, int percent);
    void enginePictured(const QImage& picture, const QString& label);
    void noticed(const QString& text);

private:
    using Loaded = Result<std::shared_ptr<const Scene>>;

    void askExportPath(const QString& target);
    /// Stages the look off the UI thread, and hands what `work` makes of it to `use`.
    void withStage(const QString& task, const auto& work, const auto& use);
    bool saveTo(const QString& path);
    void openLook(const QString& path);
    void loadModel(const QString& path, const QMap<QString, QString>& relinks,
                   const std::function<void(const Loaded&)>& use);
    void writeFolder(const Export& made, const QStringList& atRisk, const QString& folder);
    void report(const QString& title, const QString& text);
    QString suggestedPath(const QString& suffix) const;
    QString askLookPath(const QString& title);

    Document& m_document;
    QWidget* m_window;
    int m_newestLoad = 0;
    BackgroundJob m_loading;
    BackgroundJob m_exporting;
};

} // namespace celsmith
