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

    void report(const QString& title, const QString& text);
    /// Beside the look or its model, and named after it.
    QString suggestedPath(const QString& suffix) const;
    QString askLookPath(const QString& title);
    /// Whether the open work may go: it is saved, or the artist gives it up.
    bool confirmDiscard();
    bool isBusy() const { return m_loading.isBusy(); }

signals:
    /// An empty task means that it has ended, and a negative percentage that its length is unknown.
    void progressed(const QString& task, int percent);

    void noticed(const QString& text);

private:
    using Loaded = Result<std::shared_ptr<const Scene>>;

    bool saveTo(const QString& path);
    void openLook(const QString& path);
    void loadModel(const QString& path, const QMap<QString, QString>& relinks,
                   const std::function<void(const Loaded&)>& use);

    Document& m_document;
    QWidget* m_window;
    int m_newestLoad = 0;
    BackgroundJob m_loading;
};

} // namespace celsmith
