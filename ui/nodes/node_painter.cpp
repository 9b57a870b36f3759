#include "ui/nodes/node_painter.h"

#include "core/look/groups/groups.h"
#include "core/look/layout.h"
#include "core/nodes/own_nodes.h"
#include "ui/controls/theme.h"
#include "ui/controls/value_painter.h"

#include <QPainterPath>

namespace celsmith {
namespace {

constexpr double cornerRadius = 6;

QColor socketColor(PortType type) {
    switch (type) {
    case PortType::Number:
        return {0xa8, 0xa8, 0xa8};
    case PortType::Color:
        return {0xe3, 0xc5, 0x58};
    case PortType::Light:
    case PortType::Rig:
    case PortType::Highlight:
        return {0xf3, 0xe6, 0xb8};
    case PortType::Material:
        return {0x6f, 0xc7, 0x95};
    case PortType::Normal:
    case PortType::Bend:
    case PortType::Sway:
        return {0x8a, 0x8f, 0xf0};
    case PortType::Image:
        return {0x62, 0xcf, 0xd6};
    case PortType::Lines:
    case PortType::Hull:
        return {0xb9, 0x93, 0xe6};
    default:
        return {0x72, 0xae, 0xe6};
    }
}

/// Below this zoom, details would cost time and show nothing.
bool isLegible(const QPainter& painter) {
    return painter.transform().m11() > 0.35;
}

bool canJoin(const NodeBox::Row& a, const NodeBox::Row& b) {
    return a.isOutput != b.isOutput &&
           (canFeed(a.port->type, b.port->type) || a.port->id == newSocketId || b.port->id == newSocketId);
}

void paintHeader(QPainter& painter, const NodeBox& box, const QPainterPath& body) {
    const QRectF header(box.rect.topLeft(), QSizeF(nodeWidth, nodeHeaderHeight - 3));
    painter.save();
    painter.setClipRect(header, Qt::IntersectClip);
    painter.fillPath(body, theme::categoryColor(box.node.type->category));
    const QRectF inner = header.adjusted(10, 0, -11, 0);
    // Among many materials, it is the name that tells them apart.
    const bool isNamed = box.node.isMaterial();
    const QString label =
        isNamed ? painter.fontMetrics().elidedText(box.node.id, Qt::ElideMiddle, nodeWidth - 44) : box.node.type->label;
    QFont font = painter.font();
    font.setBold(true);
    font.setStrikeOut(box.node.bypassed);
    const double room = inner.width() - QFontMetricsF(font).horizontalAdvance(label) - 10;
    if (const QString& type = box.node.type->id;
        !isNamed && box.node.id != canvasName(type) && ownTypePrefix + box.node.id != type && !box.node.type->group) {
        painter.setPen(QColor(255, 255, 255, 175));
        painter.drawText(inner, Qt::AlignVCenter | Qt::AlignRight,
                         QFontMetricsF(painter.font()).elidedText(box.node.id, Qt::ElideRight, room));
    }
    painter.setFont(font);
    painter.setPen(Qt::white);
    painter.drawText(inner, Qt::AlignVCenter, QFontMetricsF(font).elidedText(label, Qt::ElideRight, inner.width()));
    painter.restore();
}

/// A plain box, with only its name, for as long as a few letters fit.
void paintFromAfar(QPainter& painter, const NodeBox& box, bool selected) {
    painter.fillRect(box.rect, selected ? theme::accent.darker(160) : theme::raised);
    painter.fillRect(QRectF(box.rect.topLeft(), QSizeF(nodeWidth, nodeHeaderHeight)),
                     theme::categoryColor(box.node.type->category));
    if (const double zoom = painter.transform().m11(); zoom > 0.16) {
        painter.save();
        QFont font = painter.font();
        font.setPixelSize(qRound(9 / zoom));
        painter.setFont(font);
        painter.setPen(Qt::white);
        painter.drawText(box.rect.adjusted(8, 0, 0, 0), Qt::AlignVCenter,
                         painter.fontMetrics().elidedText(box.node.isMaterial() ? box.node.id : box.node.type->label,
                                                          Qt::ElideRight, nodeWidth - 8));
        painter.restore();
    }
}

} // namespace

void paintGrid(QPainter& painter, const QRectF& visible) {
    const double step = painter.transform().m11() < 0.6 ? 96 : 24;
    QPolygonF dots;
    for (auto row = int(visible.top() / step) - 1; row * step < visible.bottom(); ++row) {
        for (auto column = int(visible.left() / step) - 1; column * step < visible.right(); ++column) {
            dots << QPointF(column, row) * step;
        }
    }
    QPen pen(theme::raised, 2);
    pen.setCosmetic(true);
    painter.setPen(pen);
    painter.drawPoints(dots);
}

QPainterPath wirePath(QPointF output, QPointF input) {
    const QPointF pull(std::clamp(std::abs(input.x() - output.x()) / 2, 30.0, 160.0), 0);
    QPainterPath path(output);
    path.cubicTo(output + pull, input - pull, input);
    return path;
}

void paintWire(QPainter& painter, QPointF output, QPointF input, PortType type, bool emphasised) {
    const QPainterPath path = wirePath(output, input);
    if (!isLegible(painter)) {
        return painter.strokePath(path, QPen(socketColor(type).darker(emphasised ? 100 : 135), 0));
    }
    painter.strokePath(path, QPen(theme::canvas, 4.5));
    painter.strokePath(path, QPen(socketColor(type).darker(emphasised ? 100 : 135), 2));
}

void paintNode(QPainter& painter, const NodeBox& box, bool selected, const NodeBox::Row* hovered,
               const NodeBox::Row* dragged) {
    if (!isLegible(painter)) {
        return paintFromAfar(painter, box, selected);
    }
    QPainterPath body;
    body.addRoundedRect(box.rect, cornerRadius, cornerRadius);
    painter.fillPath(body.translated(0, 2), QColor(0, 0, 0, 90));
    // A group is a stack of cards.
    for (int card = box.node.isGroup() ? 2 : 0; card > 0; --card) {
        QPainterPath below;
        below.addRoundedRect(box.rect.adjusted(6 * card, 0, -6 * card, 4 * card), cornerRadius, cornerRadius);
        painter.fillPath(below, theme::categoryColor(box.node.type->category).darker(100 + 30 * card));
    }
    painter.fillPath(body, theme::raised);
    painter.setOpacity(box.node.bypassed ? 0.4 : 1);
    paintHeader(painter, box, body);

    for (const NodeBox::Row& row : box.rows) {
        if (row.hasControl()) {
            paintValue(painter, row.control(), *row.port, box.node.values[row.port->id], &row == hovered);
            paintLinkMark(painter, row.control(), box.node, row.port->id);
        } else if (!(row.isOutput && box.node.type->outputs.size() == 1)) {
            painter.setPen(row.port->id == newSocketId ? theme::dimText : theme::text.darker(115));
            painter.drawText(row.rect.adjusted(16, 0, -14, 0),
                             int(Qt::AlignVCenter | (row.isOutput ? Qt::AlignRight : Qt::AlignLeft)), row.port->label);
        }
    }
    painter.setOpacity(1);
    painter.strokePath(body, selected ? QPen(theme::accent, 2) : QPen(QColor(0, 0, 0, 120), 1));
    for (const NodeBox::Row& row : box.rows) {
        if (row.hasSocket()) {
            const bool isNew = row.port->id == newSocketId;
            painter.setPen(QPen(isNew ? theme::dimText : theme::canvas, 1.5));
            const bool reachable = !dragged || &row == dragged || canJoin(row, *dragged);
            painter.setBrush(isNew ? theme::canvas : reachable ? socketColor(row.port->type) : theme::fill);
            const QPointF half(5, row.port->takesMany ? 8 : 5);
            painter.drawRoundedRect(QRectF(row.socket() - half, row.socket() + half), 5, 5);
        }
    }
}

void paintProblem(QPainter& painter, const NodeBox& box, const QString& message) {
    const QColor red(0xff, 0x6b, 0x61);
    painter.setPen(QPen(red, 2));
    painter.setBrush(Qt::NoBrush);
    painter.drawRoundedRect(box.rect.adjusted(-2, -2, 2, 2), cornerRadius + 2, cornerRadius + 2);
    painter.drawText(box.rect.bottomLeft() + QPointF(0, 16),
                     painter.fontMetrics().elidedText(message, Qt::ElideMiddle, nodeColumnWidth - 10));
}

} // namespace celsmith
