#pragma once

#include "core/look/look.h"

#include <QPainter>

namespace celsmith {

/// One row that shows a value with its label: the same on a node and in the inspector.
void paintValue(QPainter& painter, const QRectF& rect, const Port& port, const Value& value, bool highlighted);

/// A bar at the left of a row whose value is a palette colour, or an override.
void paintLinkMark(QPainter& painter, const QRectF& rect, const Node& node, const QString& port);
void paintRamp(QPainter& painter, const QRectF& rect, const Ramp& ramp);

/// The colour that a ramp has at `position`.
Color rampColorAt(const Ramp& ramp, double position);

QString numberText(double number);
/// Ids get a label. A list with a space in it is not of ids but of names, such as a model's own, which stay as written.
QString choiceText(const Port& port, const QString& choice);

} // namespace celsmith
