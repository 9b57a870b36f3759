#pragma once

#include "ui/tasks/files.h"
#include "ui/tasks/latest_task.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace celsmith {

/// Reads the model and the look's images again when another program saves them.
class Reloader : public QObject {
    Q_OBJECT

public:
    Reloader(Document& document, Files& files);
    ~Reloader() override { m_isEnding = true; }

private:
    static QStringList modelFiles(const Scene& scene);
    void watch();
    void check();

    Document& m_document;
    Files& m_files;
    QFileSystemWatcher m_watcher;
    QStringList m_listed;
    QMap<QString, QString> m_stamps;
    QTimer m_quiet;
    std::atomic_bool m_isEnding = false;
    LatestTask m_loading;
};

} // namespace celsmith
