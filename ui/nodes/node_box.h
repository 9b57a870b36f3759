#pragma once

#include "core/look/look.h"

#include <QRectF>

namespace celsmith {

/// A node as it lies on the canvas.
struct NodeBox {
    struct Row {
        const Port* port = nullptr;
        bool isOutput = false;
        bool isWired = false;
        QRectF rect;

        QPointF socket() const { return {isOutput ? rect.right() : rect.left(), rect.center().y()}; }
        /// Within a group, a wire from its inputs may lead to any value.
        bool hasSocket() const { return port->hasSocket || isWired; }
        bool hasControl() const { return !isOutput && !isWired && port->holdsValue(); }
        QRectF control() const { return rect.adjusted(9, 1.5, -7, -1.5); }
    };

    NodeBox(const Look& look, const Node& node);
    const Row* row(const QString& port, bool isOutput) const;
    QRectF preview() const;
    QRectF withPreview() const;

    Node node;
    QRectF rect;
    std::vector<Row> rows;
};

/// What lies at a point of the canvas.
struct CanvasHit {
    const NodeBox* box = nullptr;
    const NodeBox::Row* row = nullptr;
    bool onSocket = false;

    Socket socket() const { return {box->node.id, row->port->id}; }
};

/// The nodes of one canvas, from the bottom of the pile to its top.
class NodeBoxes {
public:
    NodeBoxes() = default;
    NodeBoxes(const Look& look, const QString& material, const QStringList& onTop);

    const std::vector<NodeBox>& all() const { return m_boxes; }
    const NodeBox* find(const QString& id) const;
    CanvasHit hit(QPointF point) const;
    QRectF extent() const;

private:
    std::vector<NodeBox> m_boxes;
    QHash<QString, size_t> m_indices;
};

} // namespace celsmith
