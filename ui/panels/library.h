#pragma once

#include "core/look/presets/library.h"
#include "ui/dialogs/exports.h"
#include "ui/panels/preset_list.h"
#include "ui/tasks/preset_store.h"

class QButtonGroup;
class QComboBox;
class QLabel;
class QLineEdit;
class QMenu;

namespace celsmith {

/// Finds presets by kind, tag and name.
class Library : public QWidget {
    Q_OBJECT

public:
    Library(Document& document, PresetStore& store, Thumbnails& thumbnails, Exports& exports);

    QMenu* saveMenu() const { return m_saveMenu; }

private:
    QWidget* makeKinds();
    QWidget* makeMenuButton();
    void reload();
    void filter();
    void offerCommands(const Preset& preset, QPoint screenPoint);

    Document& m_document;
    PresetStore& m_store;
    Exports& m_exports;
    QLineEdit* m_search;
    QComboBox* m_tags;
    QButtonGroup* m_kinds;
    PresetList* m_list;
    QLabel* m_faults;
    QMenu* m_saveMenu;
};

} // namespace celsmith
