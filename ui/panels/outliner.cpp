#include "ui/panels/outliner.h"

#include "core/look/parts.h"
#include "core/shot/model_setup.h"
#include "ui/commands/assign_menu.h"
#include "ui/controls/popup.h"
#include "ui/controls/theme.h"
#include "ui/controls/widgets.h"

#include <QHeaderView>

namespace celsmith {
namespace {

QTreeWidgetItem* addGroup(QTreeWidget* tree, const QString& title) {
    auto* group = new QTreeWidgetItem(tree, {title});
    group->setFlags(Qt::ItemIsEnabled);
    group->setForeground(0, theme::dimText);
    group->setFirstColumnSpanned(true);
    group->setExpanded(true);
    return group;
}

/// Under its model's row, a part need not repeat the model's name.
QString labelOf(const Scene& scene, const Part& part, size_t firstInstance) {
    const Instance& instance = scene.instances[firstInstance];
    const SceneObject& object = scene.objects[size_t(instance.object)];
    QString name = part.material.isEmpty() ? part.object : part.material;
    // Its file gave it no name, and that of its material says more than a number.
    if (const QString own = name.section('/', -1); own.startsWith("nodes[") && !part.object.isEmpty()) {
        name = name == object.name ? scene.materials[instance.material()].name
                                   : Outliner::tr("Group %1").arg(own.mid(6).chopped(1));
    }
    if (object.model == 0 || !name.contains('/')) {
        return name;
    }
    return part.object.isEmpty() ? name.section('/', 1) + " · " + name.section('/', 0, 0) : name.section('/', 1);
}

} // namespace

Outliner::Outliner(Document& document) : m_document(document) {
    setAccessibleName(tr("Outliner"));
    setColumnCount(ColumnCount);
    setHeaderHidden(true);
    setIndentation(12);
    setUniformRowHeights(true);
    setSelectionMode(ExtendedSelection);
    setContextMenuPolicy(Qt::CustomContextMenu);
    header()->setStretchLastSection(false);
    header()->setMinimumSectionSize(24);
    header()->setSectionResizeMode(NameColumn, QHeaderView::Stretch);
    header()->resizeSection(MaterialColumn, 74);
    header()->resizeSection(ShownColumn, 26);
    connect(&document, &Document::sceneChanged, this, &Outliner::rebuild);
    connect(&document, &Document::lookChanged, this, &Outliner::refresh);
    connect(&document, &Document::lookChanged, this, &Outliner::showMask);
    connect(&document, &Document::selectionChanged, this, &Outliner::showMask);
    connect(this, &QTreeWidget::itemChanged, this, &Outliner::tick);
    connect(this, &QTreeWidget::itemClicked, this, &Outliner::click);
    connect(this, &QWidget::customContextMenuRequested, this,
            [this](QPoint at) { offerMaterials(viewport()->mapToGlobal(at)); });
    rebuild();
}

QTreeWidgetItem* Outliner::rowOf(const Part& part) const {
    const auto found = std::ranges::find_if(m_rows, [&](const auto& row) { return row.second.part == part; });
    return found == m_rows.end() ? nullptr : found->first;
}

void Outliner::reveal(const Part& part) {
    QTreeWidgetItem* exact = rowOf(part);
    setCurrentItem(exact ? exact : rowOf({.object = part.object}));
}

void Outliner::rebuild() {
    clear();
    m_rows.clear();
    m_refreshedFor.reset();
    if (!m_document.scene()) {
        return;
    }
    const Scene& scene = *m_document.scene();
    addObjects(addGroup(this, tr("Objects")));
    QTreeWidgetItem* materials = addGroup(this, tr("Model materials"));
    std::map<size_t, std::vector<size_t>> users;
    for (size_t i = 0; i < scene.instances.size(); ++i) {
        users[scene.instances[i].material()].push_back(i);
    }
    for (const auto& [material, instances] : users) {
        addRow(materials, {.material = scene.materials[material].name}, instances);
    }
    refresh();
}

/// Leaves out bones and other nodes that neither hold a mesh nor gather several branches.
void Outliner::addObjects(QTreeWidgetItem* group) {
    const Scene& scene = *m_document.scene();
    std::vector<std::vector<size_t>> own(scene.objects.size());
    std::vector<std::vector<size_t>> below(scene.objects.size());
    for (size_t i = 0; i < scene.instances.size(); ++i) {
        own[size_t(scene.instances[i].object)].push_back(i);
        for (int object = scene.instances[i].object; object >= 0; object = scene.objects[size_t(object)].parent) {
            below[size_t(object)].push_back(i);
        }
    }
    std::vector<int> branches(scene.objects.size());
    for (size_t i = 0; i < scene.objects.size(); ++i) {
        if (scene.objects[i].parent >= 0 && !below[i].empty()) {
            ++branches[size_t(scene.objects[i].parent)];
        }
    }
    std::vector<QTreeWidgetItem*> homes(scene.objects.size());
    for (size_t i = 0; i < scene.objects.size(); ++i) {
        const QString& name = scene.objects[i].name;
        const int parent = scene.objects[i].parent;
        homes[i] = parent < 0 ? group : homes[size_t(parent)];
        const bool hidesMeshes = scene.objects[i].isHidden && !below[i].empty();
        const bool isAModel = parent < 0 && scene.objects[i].model > 0 && !below[i].empty();
        if (own[i].empty() && !hidesMeshes && !isAModel &&
            (branches[i] < 2 || below[i].size() == scene.instances.size())) {
            continue;
        }
        homes[i] = addRow(homes[i], {.object = name}, below[i]);
        homes[i]->setExpanded(branches[i] > 0);
        for (const size_t instance : own[i].size() > 1 ? own[i] : std::vector<size_t>()) {
            addRow(homes[i], {scene.materials[scene.instances[instance].material()].name, name}, {instance});
        }
    }
}

QTreeWidgetItem* Outliner::addRow(QTreeWidgetItem* parent, const Part& part, std::vector<size_t> instances) {
    auto* item = new QTreeWidgetItem(parent, {labelOf(*m_document.scene(), part, instances.front())});
    item->setIcon(NameColumn, theme::icon(part.material.isEmpty() ? "object" : "material"));
    item->setToolTip(NameColumn, tipOf(describe(part)));
    item->setToolTip(MaterialColumn, tr("Click to assign a material"));
    m_rows[item] = {part, std::move(instances)};
    return item;
}

const SceneObject& Outliner::objectOf(const Row& row) const {
    const Scene& scene = *m_document.scene();
    int object = scene.instances[row.instances.front()].object;
    while (scene.objects[size_t(object)].name != row.part.object) {
        object = scene.objects[size_t(object)].parent;
    }
    return scene.objects[size_t(object)];
}

void Outliner::refresh() {
    const Look& look = m_document.look();
    const auto materials = look.materials();
    std::pair<QStringList, std::vector<Node>> state;
    for (const ModelSetup* model : look.models()) {
        state.first << model->hiddenObjects << QString() << model->shownObjects
                    << (model->setup.get<bool>("visible") ? "" : "/");
    }
    for (const Node* material : materials) {
        state.second.push_back(*material);
    }
    if (!m_document.scene() || std::exchange(m_refreshedFor, state) == state) {
        return;
    }
    const QSignalBlocker quiet(this);
    const Scene& scene = *m_document.scene();
    QStringList given(qsizetype(scene.instances.size()));
    for (const auto& cut : cutIntoParts(materials, scene)) {
        QString& name = given[qsizetype(cut->source)];
        name = !name.isEmpty() ? tr("mixed") : cut->owner < 0 ? tr("as imported") : materials[size_t(cut->owner)]->id;
    }
    const std::array eyes{theme::icon("shown"), theme::icon("hidden")};
    for (const auto& [item, row] : m_rows) {
        const QString first = given[qsizetype(row.instances.front())];
        const bool allAlike =
            std::ranges::all_of(row.instances, [&](size_t i) { return given[qsizetype(i)] == first; });
        const bool isAssigned = std::ranges::any_of(
            materials, [&](const Node* it) { return std::ranges::contains(it->get<Parts>("parts"), row.part); });
        const bool anyShown =
            std::ranges::any_of(row.instances, [&](size_t i) { return isShown(look, scene, scene.instances[i]); });
        item->setText(MaterialColumn, allAlike ? first : tr("mixed"));
        item->setForeground(MaterialColumn, isAssigned ? theme::accent : theme::dimText);
        item->setForeground(NameColumn, anyShown ? theme::text : theme::dimText.darker(130));
        if (row.part.material.isEmpty()) {
            item->setIcon(ShownColumn, eyes[celsmith::isHidden(look, *m_document.scene(), objectOf(row)) ? 1 : 0]);
        }
    }
}

const Node* Outliner::maskedNode() const {
    const Node* node = m_document.look().find(m_document.selection().value(0));
    return node && node->values.contains("objects") ? node : nullptr;
}

void Outliner::showMask() {
    const QSignalBlocker quiet(this);
    const Node* node = maskedNode();
    for (const auto& [item, row] : m_rows) {
        const bool listed = node && std::ranges::contains(node->get<Parts>("objects"), row.part);
        item->setData(NameColumn, Qt::CheckStateRole,
                      node ? QVariant(listed ? Qt::Checked : Qt::Unchecked) : QVariant());
    }
}

void Outliner::tick(QTreeWidgetItem* item) {
    const Node* node = maskedNode();
    if (!node || !m_rows.contains(item) || !item->data(NameColumn, Qt::CheckStateRole).isValid()) {
        return;
    }
    const Part part = m_rows[item].part;
    const bool ticked = item->checkState(NameColumn) == Qt::Checked;
    if (ticked != std::ranges::contains(node->get<Parts>("objects"), part)) {
        m_document.edit(tr("Change Mask"), [&, id = node->id](Look& look) {
            auto& values = look.find(id)->values;
            auto& parts = std::get<Parts>(values["objects"]);
            if (std::erase(parts, part) == 0) {
                parts.push_back(part);
                values["mask"] =
                    std::get<QString>(values["mask"]) == "all" ? Value(QString("only_these")) : values["mask"];
            }
        });
    }
}

void Outliner::click(QTreeWidgetItem* item, int column) {
    if (!m_rows.contains(item)) {
        return;
    }
    const Row& row = m_rows[item];
    if (column == MaterialColumn) {
        offerMaterials(viewport()->mapToGlobal(visualRect(indexFromItem(item, column)).bottomLeft()));
    } else if (column == ShownColumn && row.part.material.isEmpty()) {
        m_document.edit(tr("Show or Hide"), [&](Look& look) {
            celsmith::setHidden(look, *m_document.scene(), objectOf(row),
                                !celsmith::isHidden(look, *m_document.scene(), objectOf(row)));
        });
    } else if (!maskedNode()) {
        const Scene& scene = *m_document.scene();
        const Node* material = materialOf(m_document.look().materials(), scene, scene.instances[row.instances.front()]);
        m_document.select(material ? material->id : QString());
        m_document.setPickedPart(row.part);
    }
}

void Outliner::offerMaterials(QPoint screenPoint) {
    Parts parts;
    for (QTreeWidgetItem* item : selectedItems()) {
        parts.push_back(m_rows[item].part);
    }
    if (parts.empty()) {
        return;
    }
    QMenu* menu = transientMenu(this);
    const QTreeWidgetItem* first = selectedItems().first();
    celsmith::offerMaterials(*menu, m_document, parts, first->text(NameColumn).toLower(), first->text(MaterialColumn));
    menu->popup(screenPoint);
}

} // namespace celsmith
