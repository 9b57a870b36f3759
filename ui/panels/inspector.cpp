#include "ui/panels/inspector.h"

#include "core/look/parts.h"
#include "ui/panels/node_section.h"

#include <QLabel>
#include <QScrollBar>
#include <QVBoxLayout>

namespace celsmith {
namespace {

std::vector<const Node*> shownNodes(const Document& document) {
    constexpr qsizetype mostShown = 24;
    const Look& look = document.look();
    QStringList ids = document.selection().isEmpty() && !document.canvas().isEmpty() ? QStringList(document.canvas())
                                                                                     : document.selection();
    if (const Node* only = ids.size() == 1 ? look.find(ids.first()) : nullptr; only && only->is("rig")) {
        ids = look.upstream(only->id);
    } else if (only && only->is("material")) {
        for (const Node& node : look.nodes) {
            if (node.material == only->id) {
                ids << node.id;
            }
        }
    }
    std::vector<const Node*> nodes;
    for (const QString& id : ids.mid(0, mostShown)) {
        nodes.push_back(look.find(id));
    }
    return nodes;
}

/// All that decides which widgets there are. The widgets follow values by themselves.
QStringList outlineOf(const Look& look, const std::vector<const Node*>& nodes) {
    QStringList outline;
    for (const Node* node : nodes) {
        outline << node->id << node->type->id << QString::number(int(node->bypassed));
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
    connect(&document, &Document::lookChanged, this, &Inspector::rebuildIfNeeded);
    connect(&document, &Document::selectionChanged, this, &Inspector::rebuildIfNeeded);
    rebuildIfNeeded();
}

void Inspector::rebuildIfNeeded() {
    const auto nodes = shownNodes(m_document);
    const QStringList outline = outlineOf(m_document.look(), nodes);
    if (std::exchange(m_outline, outline) == outline) {
        return;
    }
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(8, 2, 8, 8);
    layout->setSpacing(6);
    QStringList ids;
    for (const Node* node : nodes) {
        layout->addWidget(new NodeSection(m_document, *node, nodes.size() > 1));
        ids << node->id;
    }
    if (nodes.empty()) {
        auto* hint = new QLabel(tr("Click a surface in the viewport, or select a node."));
        hint->setObjectName("hint");
        hint->setWordWrap(true);
        layout->addWidget(hint);
    }
    layout->addStretch();

    const int scrolled = std::exchange(m_ids, ids) == ids ? verticalScrollBar()->value() : 0;
    // The old page may be the sender of the signal that led here.
    if (QWidget* old = takeWidget()) {
        old->deleteLater();
    }
    setWidget(page);
    verticalScrollBar()->setValue(scrolled);
}

} // namespace celsmith
