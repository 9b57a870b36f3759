#include "ui/panels/inspector.h"

#include "core/look/edit/editing.h"
#include "core/look/groups/groups.h"
#include "core/look/parts.h"
#include "core/nodes/own_nodes.h"
#include "ui/controls/widgets.h"
#include "ui/panels/group_section.h"
#include "ui/panels/node_section.h"

#include <QLabel>
#include <QScrollBar>
#include <QVBoxLayout>

namespace celsmith {
namespace {

/// The open group, unless one of the nodes in it is selected.
const NodeType* shownGroup(const Document& document) {
    const auto isEnd = [&](const QString& id) { return document.look().find(id)->type->isRoot; };
    return std::ranges::all_of(document.selection(), isEnd) ? groupOn(document.look(), document.canvas()) : nullptr;
}

std::vector<const Node*> shownNodes(const Document& document) {
    if (shownGroup(document)) {
        return {};
    }
    const Look& look = document.look();
    QStringList ids = document.selection().isEmpty() && !document.currentMaterial().isEmpty()
                          ? QStringList(document.currentMaterial())
                          : document.selection();
    if (const Node* only = ids.size() == 1 ? look.find(ids.first()) : nullptr; only && only->gives(PortType::Rig)) {
        ids = look.upstream(only->id);
    } else if (std::ranges::all_of(ids, [&](const QString& id) { return look.find(id)->isMaterial(); })) {
        for (const QString& material : std::exchange(ids, only ? ids : QStringList())) {
            ids += nodesIn(look, material);
        }
    }
    std::vector<const Node*> nodes;
    for (const QString& id : ids) {
        nodes.push_back(look.find(id));
    }
    return nodes;
}

/// With several things selected, nodes of one type share a section: the first of each material, then the second.
std::vector<QStringList> groupsOf(const Document& document, const std::vector<const Node*>& nodes) {
    constexpr size_t mostShown = 24;
    std::vector<QStringList> groups;
    std::map<std::pair<const NodeType*, int>, size_t> places;
    std::map<std::pair<const NodeType*, QString>, int> seen;
    for (const Node* node : nodes) {
        const int turn = document.selection().size() < 2           ? int(groups.size())
                         : document.selection().contains(node->id) ? 0
                                                                   : seen[{node->type, node->material}]++;
        const size_t place = places.try_emplace({node->type, turn}, groups.size()).first->second;
        groups.resize(std::max(groups.size(), place + 1));
        groups[place] << node->id;
    }
    groups.resize(std::min(groups.size(), mostShown));
    return groups;
}

/// All that decides which widgets there are. The widgets follow values by themselves.
QStringList outlineOf(const Look& look, std::span<const Node* const> nodes) {
    QStringList outline;
    for (const Node* node : nodes) {
        outline << node->id << node->follows << QString::number(quintptr(node->type)) << faultOf(*node->type)
                << QString::number(int(node->bypassed));
        for (const auto& [port, value] : node->values.asKeyValueRange()) {
            for (const Socket& source : look.sources({node->id, port})) {
                outline << port << source.text();
            }
            for (const Part& part : std::holds_alternative<Parts>(value) ? std::get<Parts>(value) : Parts()) {
                outline << describe(part);
            }
        }
    }
    return outline;
}

} // namespace

Inspector::Inspector(Document& document) : m_document(document) {
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(260);
    setFocusPolicy(Qt::NoFocus);
    connect(&document, &Document::lookChanged, this, &Inspector::rebuildIfNeeded);
    connect(&document, &Document::selectionChanged, this, &Inspector::rebuildIfNeeded);
    rebuildIfNeeded();
}

void Inspector::rebuildIfNeeded() {
    const auto nodes = shownNodes(m_document);
    const QStringList outline = outlineOf(m_document.look(), std::span(nodes).first(std::min<size_t>(nodes.size(), 40)))
                                << QString::number(nodes.size()) << QString::number(quintptr(shownGroup(m_document)));
    if (std::exchange(m_outline, outline) == outline) {
        return;
    }
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(8, 2, 8, 8);
    layout->setSpacing(6);
    QStringList ids;
    const std::vector<QStringList> groups = groupsOf(m_document, nodes);
    for (const QStringList& group : groups) {
        layout->addWidget(new NodeSection(m_document, *m_document.look().find(group.first()),
                                          groups.size() > 1 && group.size() == 1, group.mid(1)));
        ids += group;
    }
    if (const NodeType* group = shownGroup(m_document)) {
        layout->addWidget(new GroupSection(m_document, *group));
    } else if (nodes.empty()) {
        auto* hint = new QLabel(tr("Click a surface in the viewport, or select a node."));
        hint->setObjectName("hint");
        hint->setWordWrap(true);
        layout->addWidget(hint);
    }
    layout->addStretch();

    const int scrolled = std::exchange(m_ids, ids) == ids ? verticalScrollBar()->value() : 0;
    discardPage(*this);
    setWidget(page);
    verticalScrollBar()->setValue(scrolled);
}

} // namespace celsmith
