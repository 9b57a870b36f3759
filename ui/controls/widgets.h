#pragma once

#include <QLabel>
#include <QLayout>
#include <QPushButton>
#include <QScrollArea>
#include <QToolButton>

namespace celsmith {

/// A tooltip that wraps, and shows any text as it is.
QString tipOf(const QString& text);
/// As plain text. `style` is `hint` or `heading`.
QLabel* makeLabel(const QString& text, const QString& style);
/// A text that is wider than `room` loses its middle.
QPushButton* makeButton(const QString& text, const std::function<void()>& press, int room = 215);
QToolButton* makeIconButton(const QString& icon, const QString& tip, const std::function<void()>& press);
QWidget* makeRow(const QList<QWidget*>& widgets);
/// Takes every widget out. They go later, since one may be the sender of the signal that led here.
void emptyLayout(QLayout& layout);

/// Deletes it later, since it may be the sender of the signal that led here.
void discardPage(QScrollArea& area);

} // namespace celsmith
