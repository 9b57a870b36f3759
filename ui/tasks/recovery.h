#pragma once

#include "ui/tasks/files.h"
#include "ui/tasks/latest_task.h"

#include <QLockFile>
#include <QTimer>

namespace celsmith {

/// Keeps a copy of unsaved work, for a process that ends without closing its window.
class Recovery : public QObject {
    Q_OBJECT

public:
    Recovery(Document& document, Files& files, QWidget* window);
    ~Recovery() override;

    /// Offers work that an earlier process left. Gives whether that is now opening. The file that the program was
    /// `askedToOpen` then follows as if dropped on the window, unless it is that work's own look or model.
    bool offer(const QString& askedToOpen = {});
    static QString folder();

private:
    /// Autosaves go there from now on.
    void take(const QString& stem, const std::shared_ptr<QLockFile>& lock);
    void openUnlessOpen(const QString& path);
    void autosave();

    Document& m_document;
    Files& m_files;
    QWidget* m_window;
    QString m_stem;
    std::shared_ptr<QLockFile> m_lock;
    QTimer m_timer;
    std::unique_ptr<LatestTask> m_writing = std::make_unique<LatestTask>();
};

} // namespace celsmith
