#include "ui/panels/library.h"

#include "core/look/look_file.h"
#include "ui/theme.h"

#include <QBoxLayout>
#include <QInputDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QTreeWidget>

namespace celsmith {

Library::Library(Document& document)
    : m_document(document), m_search(new QLineEdit), m_list(new QTreeWidget),
      m_saveMenu(new QMenu(tr("Save as Preset"), this)) {
    m_search->setPlaceholderText(tr("Search presets…"));
    m_search->setClearButtonEnabled(true);
    m_list->setAccessibleName(tr("Presets"));
    m_list->setHeaderHidden(true);
    m_list->setIndentation(12);
    const QStringList titles{tr("Whole Look…"), tr("Material…"), tr("Light Rig…"), tr("Outline…"), tr("Screen Chain…")};
    for (int kind = 0; kind < titles.size(); ++kind) {
        m_saveMenu->addAction(theme::icon(lookKindNames()[kind]), titles[kind], this,
                              [this, kind] { askAndSave(LookKind(kind)); });
    }
    auto* apply = new QPushButton(tr("Apply"));
    apply->setToolTip(tr("Or double-click a preset. Materials and outlines go to the selected material."));
    apply->setEnabled(false);
    auto* save = new QPushButton(tr("Save as Preset…"));
    save->setMenu(m_saveMenu);

    auto* buttons = new QHBoxLayout;
    buttons->addWidget(apply);
    buttons->addWidget(save, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 2, 8, 8);
    layout->addWidget(m_search);
    layout->addWidget(m_list);
    layout->addLayout(buttons);
    connect(m_search, &QLineEdit::textChanged, this, &Library::filter);
    connect(m_list, &QTreeWidget::itemActivated, this, &Library::applyCurrent);
    connect(m_list, &QTreeWidget::currentItemChanged, apply,
            [apply](QTreeWidgetItem* item) { apply->setEnabled(item && item->parent()); });
    connect(apply, &QPushButton::clicked, this, &Library::applyCurrent);
    reload();
}

void Library::reload() {
    QStringList faults;
    m_presets = builtInPresets();
    m_presets.append_range(presetsIn(userPresetFolder(), faults));
    m_list->clear();
    for (const QString& title : {tr("Looks"), tr("Materials"), tr("Light rigs"), tr("Outlines"), tr("Screen chains")}) {
        auto* group = new QTreeWidgetItem(m_list, {title});
        group->setFlags(Qt::ItemIsEnabled);
        group->setForeground(0, theme::dimText);
        group->setExpanded(true);
    }
    for (size_t i = 0; i < m_presets.size(); ++i) {
        const Preset& preset = m_presets[i];
        const int kind = int(preset.contents.kind);
        auto* item = new QTreeWidgetItem(m_list->topLevelItem(kind), {preset.name});
        item->setIcon(0, theme::icon(lookKindNames()[kind]));
        item->setToolTip(0, "<p>" + (preset.isBuiltIn() ? preset.contents.description : preset.path).toHtmlEscaped());
        item->setForeground(0, preset.isBuiltIn() ? theme::text : theme::accent);
        item->setData(0, Qt::UserRole, qulonglong(i));
    }
    for (const QString& fault : faults) {
        auto* item = new QTreeWidgetItem(m_list, {tr("A preset cannot be read")});
        item->setFlags(Qt::NoItemFlags);
        item->setToolTip(0, "<p>" + fault.toHtmlEscaped());
    }
    filter();
}

void Library::filter() {
    for (QTreeWidgetItemIterator it(m_list); *it; ++it) {
        if ((*it)->parent()) {
            const Preset& preset = m_presets[(*it)->data(0, Qt::UserRole).toULongLong()];
            (*it)->setHidden(!(preset.name + ' ' + preset.contents.description)
                                  .contains(m_search->text().trimmed(), Qt::CaseInsensitive));
        }
    }
}

void Library::applyCurrent() {
    const QTreeWidgetItem* item = m_list->currentItem();
    if (!item || !item->parent()) {
        return;
    }
    const Preset& preset = m_presets[item->data(0, Qt::UserRole).toULongLong()];
    m_document.applyPreset(preset.name, preset.contents);
}

void Library::askAndSave(LookKind kind) {
    const auto preset = extractPreset(m_document.look(), kind, m_document.currentMaterial());
    if (!preset) {
        emit m_document.refused(preset.error());
        return;
    }
    const QString name =
        QInputDialog::getText(this, tr("Save as Preset"), tr("Name of the %1:").arg(lookKindNames()[int(kind)]))
            .trimmed();
    const QString path = userPresetPath(kind, name);
    if (name.isEmpty() ||
        (QFile::exists(path) && QMessageBox::question(this, tr("Save as Preset"),
                                                      tr("Replace your preset of that name?")) != QMessageBox::Yes)) {
        return;
    }
    if (const auto saved = saveLook(*preset, path); !saved) {
        emit m_document.refused(saved.error());
    }
    reload();
}

} // namespace celsmith
