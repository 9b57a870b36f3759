#include "ui/tasks/own_node_watcher.h"

#include "core/base/text.h"
#include "core/compile/own/own_folders.h"

namespace celsmith {

OwnNodeWatcher::OwnNodeWatcher(Document& document, Files& files, QObject* parent)
    : QObject(parent), m_document(document), m_files(files) {
    // An editor may write its file in several steps.
    m_quiet.setSingleShot(true);
    m_quiet.setInterval(200);
    connect(&m_quiet, &QTimer::timeout, this, &OwnNodeWatcher::readAgain);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_quiet, qOverload<>(&QTimer::start));
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, &m_quiet, qOverload<>(&QTimer::start));
    // Only a folder that is there can be watched.
    QDir().mkpath(userPresetFolder());
    readAgain();
}

void OwnNodeWatcher::readAgain() {
    m_reading.request([folders = ownNodeFolders()] { return readOwnNodes(folders, ownNodes()); },
                      [this](const OwnNodes& found) { adopt(found); });
}

bool OwnNodeWatcher::watch(const QStringList& paths) {
    const QStringList watched = m_watcher.files() + m_watcher.directories();
    const QSet<QString> before(watched.begin(), watched.end());
    const QSet<QString> wanted(paths.begin(), paths.end());
    if (const QStringList gone = (before - wanted).values(); !gone.isEmpty()) {
        m_watcher.removePaths(gone);
    }
    // Saving by renaming ends the watch on a file, so that one is among these.
    const QStringList added = (wanted - before).values();
    return !added.isEmpty() && m_watcher.addPaths(added).size() < added.size();
}

void OwnNodeWatcher::adopt(const OwnNodes& found) {
    // It may have been written between the reading and now.
    if (watch(found.paths)) {
        m_quiet.start();
    }
    const OwnNodes before = ownNodes();
    setOwnNodes(found);
    if (found.types == before.types && found.faults == before.faults) {
        return;
    }
    m_document.followOwnNodes();
    QStringList renewed;
    for (const NodeType* type : found.types) {
        if (before.types.value(type->id) != type) {
            renewed << type->label;
        }
    }
    if (!renewed.isEmpty()) {
        emit m_files.noticed(tr("Loaded %1").arg(briefList(renewed)));
    }
}

} // namespace celsmith
