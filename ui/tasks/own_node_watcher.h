#pragma once

#include "core/nodes/own_nodes.h"
#include "ui/tasks/files.h"
#include "ui/tasks/latest_task.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace celsmith {

/// Reads the nodes of the artist's and the studio's own again when their files are saved.
class OwnNodeWatcher : public QObject {
    Q_OBJECT

public:
    OwnNodeWatcher(Document& document, Files& files, QObject* parent);

    void readAgain();

private:
    void adopt(const OwnNodes& found);
    /// Gives whether any of them is new to the watch.
    bool watch(const QStringList& paths);

    Document& m_document;
    Files& m_files;
    QFileSystemWatcher m_watcher;
    QTimer m_quiet;
    LatestTask m_reading;
};

} // namespace celsmith
