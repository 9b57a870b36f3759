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

NodeBoxes::NodeBoxes(const Look& look, const QString& material, const QStringList& onTop) {
    for (const bool top : {false, true}) {
        for (const Node& node : look.nodes) {
            if (node.material == material && onTop.contains(node.id) == top) {
                m_boxes.emplace_back(look, node);
            }
        }
    }
}

const NodeBox* NodeBoxes::find(const QString& id) const {
    const auto found = std::ranges::find_if(m_boxes, [&](const NodeBox& box) { return box.node.id == id; });
    return found == m_boxes.end() ? nullptr : &*found;
}

CanvasHit NodeBoxes::hit(QPointF point) const {
    constexpr double socketReach = 10;
    for (const NodeBox& box : m_boxes | std::views::reverse) {
        for (const NodeBox::Row& row : box.rows) {
            const bool onSocket = row.port->hasSocket && QLineF(row.socket(), point).length() < socketReach;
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
        extent |= box.rect;
    }
    return extent;
}

} // namespace celsmith
