#pragma once

#include "core/look/presets/library.h"
#include "ui/document/document.h"

#include <QFileSystemWatcher>
#include <QWidget>

namespace celsmith {

/// The built-in presets, the artist's own and the studio's; and the commands that change those on disk.
class PresetStore : public QObject {
    Q_OBJECT

public:
    PresetStore(Document& document, QWidget* window);

    const std::vector<Preset>& presets() const { return m_presets; }
    /// A line for each file that cannot be read.
    const QStringList& faults() const { return m_faults; }
    static QString studioFolder();

    void askSave(LookKind kind);
    void askRename(const Preset& preset);
    void askTags(const Preset& preset);
    void askDelete(const Preset& preset);
    void askImport();
    void share(const Preset& preset);
    void askStudioFolder();
    void setStudioFolder(const QString& folder);

signals:
    void changed();

private:
    void reload();
    void askSaveGroup();
    /// Asks before it replaces another preset. Gives whether it was written.
    bool store(const Look& preset, const QString& path);

    Document& m_document;
    QWidget* m_window;
    std::vector<Preset> m_presets;
    QStringList m_faults;
    QFileSystemWatcher m_watcher;
};

} // namespace celsmith
