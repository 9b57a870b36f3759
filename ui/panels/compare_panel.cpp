#include "ui/panels/compare_panel.h"

#include "core/look/edit/editing.h"
#include "core/look/presets/library.h"
#include "core/look/presets/presets.h"
#include "core/look/variants/variants.h"
#include "ui/controls/message_box.h"
#include "ui/controls/popup.h"
#include "ui/panels/difference_row.h"

#include <QComboBox>
#include <QFileDialog>
#include <QMenu>

namespace celsmith {

ComparePanel::ComparePanel(Document& document, Thumbnails& thumbnails)
    : m_document(document), m_thumbnails(thumbnails), m_mode(new QComboBox), m_snapshots(new TileList(tr("Snapshots"))),
      m_differences(new QVBoxLayout) {
    QVBoxLayout* sides = addSection(tr("Sides"), "sides");
    for (const Compare::Which which : {Compare::Before, Compare::After}) {
        QComboBox* box = m_sides[which] = new QComboBox;
        box->setAccessibleName(which == Compare::Before ? tr("First side") : tr("Second side"));
        box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        connect(box, &QComboBox::activated, this, [this, which](int index) { choose(which, index); });
    }
    m_mode->setAccessibleName(tr("How the sides are shown"));
    m_mode->addItems({tr("Wipe across"), tr("Wipe down"), tr("Side by side"), tr("Difference")});
    sides->addWidget(makeRow({m_sides[0], m_sides[1]}));
    sides->addWidget(m_mode);
    sides->addWidget(makeLabel(tr("Hold X to see the first side alone."), "hint"));
    connect(m_mode, &QComboBox::activated, this, [this](int mode) { m_document.compare().setMode(Split::Mode(mode)); });

    QVBoxLayout* snapshots = addSection(tr("Snapshots"), "snapshots");
    snapshots->addWidget(m_snapshots);
    snapshots->addWidget(makeButton(tr("Take Snapshot"), [this] { takeSnapshot(); }));
    m_snapshots->setToolTip(tr("Click to compare, double-click to restore."));
    connect(&thumbnails, &Thumbnails::ready, m_snapshots->viewport(), qOverload<>(&QWidget::update));
    connect(m_snapshots, &QListWidget::itemClicked, this, [this](const QListWidgetItem* item) {
        m_document.compare().setSide(Compare::Before, {Compare::Side::OfSnapshot, item->text()});
    });
    connect(m_snapshots, &QListWidget::itemActivated, this,
            [this](const QListWidgetItem* item) { restore(item->text()); });
    connect(m_snapshots, &QWidget::customContextMenuRequested, this, [this](QPoint at) {
        if (const QListWidgetItem* item = m_snapshots->itemAt(at)) {
            offerSnapshotCommands(item->text(), m_snapshots->viewport()->mapToGlobal(at));
        }
    });
    addSection(tr("Differences"), "differences")->addLayout(m_differences);

    m_refresh.setSingleShot(true);
    m_refresh.setInterval(100);
    connect(&m_refresh, &QTimer::timeout, this, &ComparePanel::refresh);
    for (const auto signal : {&Document::lookChanged, &Document::fileChanged}) {
        connect(&document, signal, &m_refresh, qOverload<>(&QTimer::start));
    }
    connect(&document.compare(), &Compare::changed, &m_refresh, qOverload<>(&QTimer::start));
}

void ComparePanel::showEvent(QShowEvent*) {
    refresh();
}

std::vector<Compare::Side> ComparePanel::sources() const {
    using Side = Compare::Side;
    std::vector<Side> sides{{Side::Imported}, {Side::Live}};
    for (const QString& name : m_document.look().variants.empty() ? QStringList() : variantNames(m_document.look())) {
        sides.push_back({Side::OfVariant, name});
    }
    if (m_document.savedLook()) {
        sides.push_back({Side::Saved});
    }
    if (!m_document.look().reference.isEmpty()) {
        sides.push_back({Side::Image});
    }
    for (const Snapshot& snapshot : m_document.look().snapshots) {
        sides.push_back({Side::OfSnapshot, snapshot.name});
    }
    for (const Compare::Which which : {Compare::Before, Compare::After}) {
        if (m_document.compare().side(which).file) {
            sides.push_back(m_document.compare().side(which));
        }
    }
    return sides;
}

/// The entry after the sources asks for a file.
void ComparePanel::choose(Compare::Which which, int index) {
    m_refresh.start();
    if (const auto known = sources(); size_t(index) < known.size()) {
        return m_document.compare().setSide(which, known[size_t(index)]);
    }
    const QString path = QFileDialog::getOpenFileName(this, tr("Compare with a Look"),
                                                      QFileInfo(m_document.path()).path(), tr("Looks (*.json)"));
    if (path.isEmpty()) {
        return;
    }
    const auto look = findLook(path);
    look ? m_document.compare().setSide(
               which, {Compare::Side::File, QFileInfo(path).baseName(), std::make_shared<const Look>(*look)})
         : emit m_document.refused(look.error());
}

void ComparePanel::takeSnapshot() {
    m_document.tryEdit(tr("Take Snapshot"), [](Look& look) -> Result<> {
        if (look.snapshots.size() == mostSnapshots) {
            return failure(tr("A look holds at most %1 snapshots").arg(mostSnapshots));
        }
        const QString name = nextName(tr("Snapshot %1"), look.snapshots | std::views::transform(&Snapshot::name) |
                                                             std::ranges::to<QStringList>());
        look.snapshots.push_back({name, std::make_shared<const Look>(*extractPreset(look, LookKind::Look, {}))});
        return {};
    });
}

void ComparePanel::restore(const QString& name) {
    const std::vector<Snapshot> snapshots = m_document.look().snapshots;
    if (const auto found = std::ranges::find(snapshots, name, &Snapshot::name); found != snapshots.end()) {
        m_document.restore(*found);
        // The first click of a double click has put it on one side, and now both would be the same.
        if (Compare& compare = m_document.compare(); compare.side(Compare::Before).name == name) {
            compare.setOn(false);
        }
    }
}

void ComparePanel::offerSnapshotCommands(const QString& name, QPoint screenPoint) {
    QMenu* menu = transientMenu(this);
    menu->addAction(tr("Restore"), this, [=, this] { restore(name); });
    menu->addAction(tr("Rename…"), this, [=, this] {
        const QString wanted = askName(this, tr("Rename Snapshot"), name);
        m_document.tryEdit(tr("Rename Snapshot"), [&](Look& look) -> Result<> {
            if (wanted != name && std::ranges::contains(look.snapshots, wanted, &Snapshot::name)) {
                return failure(tr("Another snapshot has that name"));
            }
            for (Snapshot& snapshot : look.snapshots) {
                snapshot.name = snapshot.name == name && !wanted.isEmpty() ? wanted : snapshot.name;
            }
            return {};
        });
    });
    menu->addAction(tr("Delete"), this, [=, this] {
        m_document.edit(tr("Delete Snapshot"), [&](Look& look) {
            std::erase_if(look.snapshots, [&](const Snapshot& it) { return it.name == name; });
        });
    });
    menu->popup(screenPoint);
}

void ComparePanel::refresh() {
    if (!isVisible() || !m_document.scene()) {
        return;
    }
    const Compare& compare = m_document.compare();
    for (const Compare::Which which : {Compare::Before, Compare::After}) {
        m_sides[which]->clear();
        for (const Compare::Side& side : sources()) {
            m_sides[which]->addItem(compare.label(side));
        }
        m_sides[which]->addItem(tr("Another look…"));
        m_sides[which]->setCurrentText(compare.label(compare.side(which)));
    }
    m_mode->setCurrentIndex(compare.mode());
    if (std::exchange(m_listed, m_document.look().snapshots) != m_document.look().snapshots) {
        m_snapshots->clear();
        for (const Snapshot& snapshot : m_listed) {
            m_snapshots->addTile(snapshot.name, [this, snapshot] { return m_thumbnails.ofSnapshot(snapshot); });
        }
    }
    m_snapshots->setVisible(!m_listed.empty());
    m_snapshots->setFixedHeight(m_listed.size() > 3 ? 216 : 110);
    listDifferences();
}

/// The live look is ours, whichever side it is on.
std::vector<Difference> ComparePanel::presentDifferences() const {
    const Compare& compare = m_document.compare();
    const Look before = compare.lookOf(Compare::Before, m_document.look());
    const Look after = compare.lookOf(Compare::After, m_document.look());
    return compare.side(Compare::Before).source == Compare::Side::Live ? differences(after, before)
                                                                       : differences(before, after);
}

void ComparePanel::revert(const Difference& listed) {
    // The list may be a moment behind the look.
    for (const Difference& difference : presentDifferences()) {
        if (difference.subject == listed.subject && difference.theirs == listed.theirs) {
            m_document.tryEdit(tr("Revert %1").arg(difference.subject), difference.revert);
        }
    }
}

void ComparePanel::listDifferences() {
    const auto isOnASide = [this](Compare::Side::Source source) {
        return m_document.compare().side(Compare::Before).source == source ||
               m_document.compare().side(Compare::After).source == source;
    };
    emptyLayout(*m_differences);
    if (isOnASide(Compare::Side::Image) || isOnASide(Compare::Side::Imported)) {
        return m_differences->addWidget(makeLabel(
            tr("Put a variant, a snapshot, the saved look or another look on one side to list what differs."), "hint"));
    }
    const std::vector<Difference> found = presentDifferences();
    for (const Difference& difference : found | std::views::take(mostListedDifferences)) {
        QToolButton* button = makeIconButton("revert", tr("Revert %1").arg(difference.subject),
                                             [this, difference] { revert(difference); });
        button->setEnabled(isOnASide(Compare::Side::Live));
        m_differences->addWidget(makeDifferenceRow(difference, {button}));
    }
    endDifferenceList(*m_differences, found.size());
}

} // namespace celsmith
