#include "ui/panels/library.h"

#include "core/export/targets.h"
#include "core/look/presets/library.h"
#include "ui/controls/popup.h"
#include "ui/controls/theme.h"
#include "ui/controls/widgets.h"

#include <QButtonGroup>
#include <QComboBox>
#include <QDesktopServices>
#include <QLineEdit>
#include <QMenu>
#include <QVBoxLayout>

namespace celsmith {

Library::Library(Document& document, PresetStore& store, Thumbnails& thumbnails, Exports& exports)
    : m_document(document), m_store(store), m_exports(exports), m_search(new QLineEdit), m_tags(new QComboBox),
      m_kinds(new QButtonGroup(this)), m_list(new PresetList(document, thumbnails)), m_faults(makeLabel({}, "warning")),
      m_saveMenu(new QMenu(tr("Save as Preset"), this)) {
    m_search->setPlaceholderText(tr("Search…"));
    m_search->setAccessibleName(tr("Search presets"));
    m_search->setClearButtonEnabled(true);
    m_tags->setAccessibleName(tr("Tag"));
    m_tags->setMaxVisibleItems(24);
    const QStringList titles{tr("Whole Look…"), tr("Material…"),     tr("Light Rig…"),
                             tr("Outline…"),    tr("Screen Chain…"), tr("Node Group…")};
    for (int kind = 0; kind < titles.size(); ++kind) {
        m_saveMenu->addAction(theme::icon(lookKindNames()[kind]), titles[kind], this,
                              [this, kind] { m_store.askSave(LookKind(kind)); });
    }
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 2, 2, 4);
    layout->setSpacing(4);
    layout->addWidget(makeRow({m_search, m_tags, makeMenuButton()}));
    layout->addWidget(makeKinds());
    layout->addWidget(m_list, 1);
    layout->addWidget(m_faults);

    connect(m_search, &QLineEdit::textChanged, this, &Library::filter);
    connect(m_tags, &QComboBox::activated, this, &Library::filter);
    connect(&store, &PresetStore::changed, this, &Library::reload);
    connect(m_list, &QWidget::customContextMenuRequested, this, [this](QPoint at) {
        if (const Preset* preset = m_list->presetOf(m_list->itemAt(at))) {
            offerCommands(*preset, m_list->viewport()->mapToGlobal(at));
        }
    });
    reload();
}

QWidget* Library::makeKinds() {
    QList<QWidget*> buttons;
    for (const QString& title :
         {tr("Looks"), tr("Materials"), tr("Light rigs"), tr("Outlines"), tr("Screen"), tr("Groups")}) {
        QToolButton* button = makeIconButton(lookKindNames()[buttons.size()], title, [this] {
            m_search->clear();
            m_tags->setCurrentIndex(0);
            filter();
        });
        button->setText(title);
        button->setCheckable(true);
        connect(button, &QToolButton::toggled, button, [button](bool on) {
            button->setToolButtonStyle(on ? Qt::ToolButtonTextBesideIcon : Qt::ToolButtonIconOnly);
        });
        button->setChecked(buttons.isEmpty());
        m_kinds->addButton(button, int(buttons.size()));
        buttons << button;
    }
    QWidget* row = makeRow(buttons << new QWidget);
    // The length of the chosen kind's name must not widen the panel.
    row->layout()->setSpacing(0);
    row->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    return row;
}

QWidget* Library::makeMenuButton() {
    auto* menu = new QMenu(this);
    menu->addMenu(m_saveMenu);
    menu->addAction(tr("Import Presets…"), &m_store, &PresetStore::askImport);
    menu->addAction(tr("Show Your Folder"), this,
                    [] { QDesktopServices::openUrl(QUrl::fromLocalFile(userPresetFolder())); });
    menu->addSeparator();
    menu->addAction(tr("Choose the Studio Folder…"), &m_store, &PresetStore::askStudioFolder);
    QAction* forget =
        menu->addAction(tr("Stop Using the Studio Folder"), this, [this] { m_store.setStudioFolder({}); });
    connect(menu, &QMenu::aboutToShow, this, [forget] { forget->setVisible(!PresetStore::studioFolder().isEmpty()); });
    QToolButton* button = makeIconButton("more", tr("Save, import and share presets"), [] {});
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
    return button;
}

void Library::reload() {
    QStringList tags;
    for (const Preset& preset : m_store.presets()) {
        tags += preset.contents.tags;
    }
    tags.removeDuplicates();
    tags.sort(Qt::CaseInsensitive);
    const QString chosen = m_tags->currentText();
    m_tags->clear();
    m_tags->addItems(QStringList(tr("Any tag")) + tags);
    m_tags->setCurrentText(chosen);
    m_faults->setText(tr("Presets that cannot be read: %1").arg(m_store.faults().size()));
    m_faults->setToolTip(tipOf(m_store.faults().join('\n')));
    m_faults->setVisible(!m_store.faults().isEmpty());
    filter();
}

/// A search or a tag looks through every kind.
void Library::filter() {
    const QStringList words = m_search->text().split(' ', Qt::SkipEmptyParts);
    const bool hasTag = m_tags->currentIndex() > 0;
    std::vector<Preset> shown = m_store.presets();
    std::erase_if(shown, [&](const Preset& preset) {
        const Look& look = preset.contents;
        const QString text =
            (QStringList{preset.name, look.description, lookKindNames()[int(look.kind)]} + look.tags).join(' ');
        return (words.isEmpty() && !hasTag && int(look.kind) != m_kinds->checkedId()) ||
               (hasTag && !look.tags.contains(m_tags->currentText())) ||
               std::ranges::any_of(words,
                                   [&](const QString& word) { return !text.contains(word, Qt::CaseInsensitive); });
    });
    m_list->setPresets(shown);
}

void Library::offerCommands(const Preset& preset, QPoint screenPoint) {
    QMenu* menu = transientMenu(this);
    menu->addAction(tr("Apply"), this, [this, preset] { m_document.applyPreset(preset.name, preset.contents); });
    QMenu* targets = menu->addMenu(tr("Export"));
    targets->addAction(tr("Preset File…"), this, [this, preset] { m_exports.askPresetExport("json", preset); });
    for (const auto& [id, target] : exportTargets().asKeyValueRange()) {
        targets->addAction(target.label + "…", this, [this, id, preset] { m_exports.askPresetExport(id, preset); });
    }
    if (!preset.isBuiltIn()) {
        menu->addSeparator();
        menu->addAction(tr("Rename…"), this, [this, preset] { m_store.askRename(preset); });
        menu->addAction(tr("Tags…"), this, [this, preset] { m_store.askTags(preset); });
        menu->addAction(tr("Copy to the Studio Folder"), this, [this, preset] { m_store.share(preset); })
            ->setEnabled(!PresetStore::studioFolder().isEmpty());
        menu->addAction(tr("Delete…"), this, [this, preset] { m_store.askDelete(preset); });
    }
    menu->popup(screenPoint);
}

} // namespace celsmith
