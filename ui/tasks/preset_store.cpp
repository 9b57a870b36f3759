#include "ui/tasks/preset_store.h"

#include "core/look/io/look_file.h"
#include "core/look/presets/library.h"
#include "core/look/presets/presets.h"
#include "ui/controls/message_box.h"

#include <QFileDialog>
#include <QSettings>

namespace celsmith {

PresetStore::PresetStore(Document& document, QWidget* window)
    : QObject(window), m_document(document), m_window(window) {
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, &PresetStore::reload);
    reload();
}

QString PresetStore::studioFolder() {
    return QSettings().value("studio_presets").toString();
}

void PresetStore::setStudioFolder(const QString& folder) {
    QSettings().setValue("studio_presets", folder);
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

void PresetStore::askSave(LookKind kind) {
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
