#include "ui/nodes/node_box.h"

#include "core/look/layout.h"

#include <QLineF>

#include <algorithm>

namespace celsmith {

NodeBox::NodeBox(const Look& look, const Node& node)
    : node(node), rect(node.position, QSizeF(nodeWidth, nodeHeaderHeight)) {
    const auto addRow = [&](const Port& port, bool isOutput) {
        const bool isWired =
            std::ranges::contains(look.wires, Socket{node.id, port.id}, isOutput ? &Wire::from : &Wire::to);
        rows.push_back({&port, isOutput, isWired, QRectF(rect.bottomLeft(), QSizeF(nodeWidth, nodeRowHeight))});
        rect.setBottom(rows.back().rect.bottom());
    };
    for (const Port& port : node.type->outputs) {
        addRow(port, true);
    }
    if (rows.size() == 1) {
        rows.front().rect.moveTop(rect.top() + 1.5);
        rect.setHeight(nodeHeaderHeight);
    }
    for (const Port* port : shownInputs(look, node)) {
        addRow(*port, false);
    }
    rect.adjust(0, 0, 0, 6);
}

const NodeBox::Row* NodeBox::row(const QString& port, bool isOutput) const {
    const auto found =
        std::ranges::find_if(rows, [&](const Row& it) { return it.isOutput == isOutput && it.port->id == port; });
    return found == rows.end() ? nullptr : &*found;
}

QRectF NodeBox::preview() const {
    return {rect.left() + 8, rect.top() - nodePreviewSize, nodePreviewSize, nodePreviewSize};
}

QRectF NodeBox::withPreview() const {
    return hasPreview(node) ? rect | preview() : rect;
}

NodeBoxes::NodeBoxes(const Look& look, const QString& material, const QStringList& onTop) {
    // Each box searches only its own wires, which keeps a large canvas quick.
    QHash<QString, std::vector<Wire>> wiresOf;
    for (const Wire& wire : look.wires) {
        wiresOf[wire.from.node].push_back(wire);
        wiresOf[wire.to.node].push_back(wire);
    }
    Look around;
    for (const bool top : {false, true}) {
        for (const Node& node : look.nodes) {
            if (node.material == material && onTop.contains(node.id) == top) {
                around.wires = wiresOf.take(node.id);
                m_indices[node.id] = m_boxes.size();
                m_boxes.emplace_back(around, node);
            }
        }
    }
}

const NodeBox* NodeBoxes::find(const QString& id) const {
    return m_indices.contains(id) ? &m_boxes[m_indices[id]] : nullptr;
}

CanvasHit NodeBoxes::hit(QPointF point) const {
    constexpr double socketReach = 10;
    for (const NodeBox& box : m_boxes | std::views::reverse) {
        for (const NodeBox::Row& row : box.rows) {
            const bool onSocket = row.hasSocket() && QLineF(row.socket(), point).length() < socketReach;
            if (onSocket || row.rect.contains(point)) {
                return {&box, &row, onSocket};
            }
        }
        if (box.rect.contains(point)) {
            return {&box};
        }
    }
    return {};
}

QRectF NodeBoxes::extent() const {
    QRectF extent;
    for (const NodeBox& box : m_boxes) {
        extent |= box.withPreview();
    }
    return extent;
}

} // namespace celsmith
