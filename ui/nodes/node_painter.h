#pragma once

#include "ui/nodes/node_box.h"

#include <QPainter>

namespace celsmith {

void paintGrid(QPainter& painter, const QRectF& visible);
QPainterPath wirePath(QPointF output, QPointF input);
void paintWire(QPainter& painter, QPointF output, QPointF input, PortType type, bool emphasised);

/// `dragged` is the socket that a wire is being drawn from, if any; sockets that it cannot reach are dimmed.
void paintNode(QPainter& painter, const NodeBox& box, bool selected, const NodeBox::Row* hovered,
               const NodeBox::Row* dragged);

/// A red border, and the first words of the message below the node.
void paintProblem(QPainter& painter, const NodeBox& box, const QString& message);

} // namespace celsmith
