#pragma once

#include "ui/background_job.h"
#include "ui/document.h"

#include <QWidget>

namespace celsmith {

/// Opens and saves for the window, asking before any work is lost. The slow parts run off the UI thread.
class Files : public QObject {
    Q_OBJECT

public:
    Files(Document& document, QWidget* window);

    /// A model, a look, a preset or a reference image; an empty path opens the sample. A failure leaves the open work
    /// as it is.
    void open(const QString& path);
    void askOpen();
    /// Opens an autosave as unsaved changes to the look at `origin`, which may be empty.
    void recover(const QString& autosave, const QString& origin);
    void askReference();
    /// The newest first.
    static QStringList recentFiles();
    /// Reads the model again, with these files for the textures that it names.
    void relink(const QMap<QString, QString>& files);
    /// Asks for the file of one missing texture, and looks for the others beside it.
    void askRelink(const QString& texture);
    void newLook();
    bool save();
    bool saveAs();

    void report(const QString& title, const QString& text);
    /// Beside the look or its model, and named after it.
    QString suggestedPath(const QString& suffix) const;
    QString askLookPath(const QString& title, const QString& stem = {});
    /// Whether the open work may go: it is saved, or the artist gives it up.
    bool confirmDiscard();
    bool isBusy() const { return m_loading.isBusy(); }

signals:
    /// An empty task means that it has ended, and a negative percentage that its length is unknown.
    void progressed(const QString& task, int percent);

    void noticed(const QString& text);
    void referencePinned();

private:
    using Loaded = Result<std::shared_ptr<const Scene>>;

    bool saveTo(const QString& path);
    void openLook(const QString& path, const std::optional<QString>& origin = {});
    void pinReference(const QString& path);
    void loadModel(const QString& path, const QMap<QString, QString>& relinks,
                   const std::function<void(const Loaded&)>& use);

    Document& m_document;
    QWidget* m_window;
    int m_newestLoad = 0;
    QString m_textOnDisk; ///< Of the look, as it was last read or written.
    BackgroundJob m_loading;
};

} // namespace celsmith
