#include "ui/tasks/preset_store.h"

#include "core/look/edit/editing.h"
#include "core/look/groups/group_ports.h"
#include "core/look/groups/groups.h"
#include "core/look/io/look_file.h"
#include "core/look/presets/group_presets.h"
#include "core/look/presets/library.h"
#include "core/look/presets/presets.h"
#include "ui/controls/message_box.h"

#include <QFileDialog>

namespace celsmith {

PresetStore::PresetStore(Document& document, QWidget* window)
    : QObject(window), m_document(document), m_window(window) {
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, &PresetStore::reload);
    reload();
}

QString PresetStore::studioFolder() {
    return studioPresetFolder();
}

void PresetStore::setStudioFolder(const QString& folder) {
    setStudioPresetFolder(folder);
    reload();
}

void PresetStore::askStudioFolder() {
    if (const QString folder = QFileDialog::getExistingDirectory(m_window, tr("The Studio's Presets"), studioFolder());
        !folder.isEmpty()) {
        setStudioFolder(folder);
    }
}

void PresetStore::reload() {
    m_faults.clear();
    m_presets = presetsIn(userPresetFolder(), m_faults);
    if (QFileInfo(studioFolder()).isDir()) {
        m_presets.append_range(presetsIn(studioFolder(), m_faults));
        m_watcher.addPath(studioFolder());
    }
    m_presets.append_range(builtInPresets());
    std::ranges::stable_partition(m_presets, [](const Preset& it) { return !it.contents.tags.contains("plain"); });
    std::vector<Preset> groups;
    std::ranges::copy_if(m_presets, std::back_inserter(groups),
                         [](const Preset& it) { return groupOfPreset(it.contents) != nullptr; });
    m_document.setSavedGroups(std::move(groups));
    emit changed();
}

bool PresetStore::store(const Look& preset, const QString& path) {
    if (QFile::exists(path) && !confirm(m_window, tr("Replace Preset"), tr("Replace %1?").arg(path))) {
        return false;
    }
    const auto saved = saveLook(preset, path);
    if (!saved) {
        emit m_document.refused(saved.error());
    }
    reload();
    return saved.has_value();
}

void PresetStore::askSaveGroup() {
    const Look& look = m_document.look();
    QStringList users = m_document.selection();
    std::ranges::transform(usersOf(look, m_document.canvas()), std::back_inserter(users), &Node::id);
    users.removeIf([&](const QString& id) { return !look.find(id)->isGroup(); });
    if (users.isEmpty()) {
        emit m_document.refused(tr("Select a group first"));
        return;
    }
    Look preset = extractGroupPreset(look, users.first());
    const QString canvas = groupOfPreset(preset)->type->id;
    if (const QString name = askName(m_window, tr("Save Group"), canvasName(canvas)); !name.isEmpty()) {
        // If a group within it has that name, only the file takes it.
        std::ignore = renameGroup(preset, canvas, freeNodeId(Look(), name));
        store(preset, userPresetPath(LookKind::Group, name));
    }
}

void PresetStore::askSave(LookKind kind) {
    if (kind == LookKind::Group) {
        return askSaveGroup();
    }
    const auto preset = extractPreset(m_document.look(), kind, m_document.currentMaterial());
    if (!preset) {
        emit m_document.refused(preset.error());
    } else if (const QString name = askName(m_window, tr("Save as Preset")); !name.isEmpty()) {
        store(*preset, userPresetPath(kind, name));
    }
}

void PresetStore::askRename(const Preset& preset) {
    const QString name = askName(m_window, tr("Rename Preset"), preset.name);
    if (name.isEmpty() || name == preset.name) {
        return;
    }
    if (QFile file(preset.path); !file.rename(QFileInfo(preset.path).dir().filePath(presetFileName(name)))) {
        emit m_document.refused(tr("Cannot rename %1: %2").arg(preset.name, file.errorString()));
    }
    reload();
}

void PresetStore::askTags(const Preset& preset) {
    bool isGiven = false;
    const QString text = QInputDialog::getText(m_window, tr("Tags"), tr("Words, with commas between:"),
                                               QLineEdit::Normal, preset.contents.tags.join(", "), &isGiven);
    Look tagged = preset.contents;
    tagged.tags = text.simplified().split(QRegularExpression(" ?, ?"), Qt::SkipEmptyParts);
    if (const auto saved = isGiven ? saveLook(tagged, preset.path) : Result<>(); !saved) {
        emit m_document.refused(saved.error());
    }
    reload();
}

void PresetStore::askDelete(const Preset& preset) {
    if (QFile file(preset.path);
        confirm(m_window, tr("Delete Preset"), tr("Delete %1 for good?").arg(preset.path)) && !file.remove()) {
        emit m_document.refused(tr("Cannot delete %1: %2").arg(preset.name, file.errorString()));
    }
    reload();
}

void PresetStore::askImport() {
    for (const QString& path :
         QFileDialog::getOpenFileNames(m_window, tr("Import Presets"), {}, tr("Looks (*.json)"))) {
        if (const auto preset = loadLook(path)) {
            store(*preset, userPresetPath(preset->kind, QFileInfo(path).baseName()));
        } else {
            messageBox(m_window, tr("Cannot Import"), preset.error().message, QMessageBox::Ok)->exec();
        }
    }
}

void PresetStore::share(const Preset& preset) {
    store(preset.contents, QDir(studioFolder()).filePath(presetFileName(preset.name)));
}

} // namespace celsmith
