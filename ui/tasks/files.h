#pragma once

#include "ui/document/document.h"
#include "ui/tasks/latest_task.h"

#include <QWidget>

namespace celsmith {

/// Opens and saves for the window, asking before any work is lost. The slow parts run off the UI thread.
class Files : public QObject {
    Q_OBJECT

public:
    Files(Document& document, QWidget* window);
    ~Files() override {
        ++m_newestLoad;
        m_isEnding = true;
    }

    /// A model, a look, a preset or a reference image; an empty path opens the sample. A failure leaves the open work
    /// as it is.
    void open(const QString& path);
    void askOpen();
    /// Gives up the model that is being opened.
    void cancelOpening();
    bool isOpening() const { return m_loading.isBusy(); }
    /// As `open`, but first asks whether a model or a look is to join the shot; and plays a file that is only motion.
    void take(const QString& path);
    /// Stands a model in the shot, or a look's model with its materials.
    void add(const QString& path);
    void askAdd();
    /// Plays the file's first clip on that model.
    void playMotion(const QString& model, const QString& path);
    void askMotion(const QString& model);
    /// The file that the open look came from, if any, and its fingerprint as it was last read or written.
    struct Origin {
        QString path;
        QString fingerprint;
    };
    Origin origin() const { return {m_document.path(), m_fingerprintOnDisk}; }
    /// Opens an autosave as unsaved changes to `origin`, and gives whether it could be read. `opened` is called once it
    /// is the open look, and never if opening is given up.
    bool recover(const QString& autosave, const Origin& origin, const std::function<void()>& opened);
    void askReference();
    /// The newest first.
    static QStringList recentFiles();
    /// Reads the model again in another way, as an undo step.
    void readAgain(const ImportOptions& options);
    /// Asks for the file of one missing texture, and looks for the others beside it.
    void askRelink(const QString& texture);
    void newLook();
    bool save();
    bool saveAs();

    void report(const QString& title, const QString& text);
    /// Beside the look or its model, and named after it.
    QString suggestedPath(const QString& suffix) const;
    /// Whether `path` can be written without losing a file that the open work reads. If not, says so.
    bool sparesSources(const QString& path);
    QString askLookPath(const QString& title, const QString& stem = {});
    /// Whether the open work may go: it is saved, or the artist gives it up.
    bool confirmDiscard();
    bool isBusy() const { return m_loading.isBusy() || m_loadingAgain.isBusy() || m_loadingCompanions.isBusy(); }

signals:
    /// An empty task means that it has ended, and a negative percentage that its length is unknown.
    void progressed(const QString& task, int percent);

    void noticed(const QString& text);
    void referencePinned();
    void modelAdded(const QString& name);

private:
    using Loaded = Result<std::shared_ptr<const Scene>>;

    /// The look is on that model already, so nothing cancels this.
    void loadAgain(const ModelSource& source);
    void reportMissingModel(const Error& error);
    void loadCompanions();
    bool saveTo(const QString& path);
    bool openLook(const QString& path, const std::optional<Origin>& origin = {},
                  const std::function<void()>& opened = {});
    void pinReference(const QString& path);
    /// Gives the reason to ask before saving over the look's file; empty if there is none.
    QString doubtAboutSaving() const;
    /// A newer load cancels this one.
    void loadModel(const QString& path, const std::function<Loaded(const Progress&)>& read,
                   const std::function<void(const Loaded&)>& use);
    void loadModel(const ModelSource& source, const std::function<void(const Loaded&)>& use);

    Document& m_document;
    QWidget* m_window;
    std::atomic_int m_newestLoad = 0;
    QString m_fingerprintOnDisk;
    LatestTask m_loading;
    std::atomic_bool m_isEnding = false;
    LatestTask m_loadingAgain;
    LatestTask m_loadingCompanions;
};

} // namespace celsmith
