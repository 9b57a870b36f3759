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

    /// Offers work that an earlier process left. Gives whether that is now opening.
    bool offer();
    static QString folder();

private:
    void take(const QString& stem);
    void autosave();

    Document& m_document;
    Files& m_files;
    QWidget* m_window;
    QString m_stem;
    std::unique_ptr<QLockFile> m_lock;
    bool m_holdsOpenWork = false; ///< Not yet, while the work that was recovered is still loading.
    QTimer m_timer;
    std::unique_ptr<LatestTask> m_writing = std::make_unique<LatestTask>();
};

} // namespace celsmith
