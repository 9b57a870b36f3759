#include "ui/viewport/divider.h"

#include "ui/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace celsmith {
namespace {

constexpr int halfWidth = 72;
constexpr int gripRadius = 13;
constexpr QRect beforeTag(6, 10, 58, 22);
constexpr QRect afterTag(halfWidth + 8, 10, 58, 22);

} // namespace

Divider::Divider(QWidget* viewport) : QWidget(viewport) {
    setAccessibleName(tr("Divider between before and after"));
    setCursor(Qt::SplitHCursor);
}

void Divider::followViewport() {
    setGeometry(qRound(m_place * parentWidget()->width()) - halfWidth, 0, 2 * halfWidth, parentWidget()->height());
    // The mask lets the mouse through to the viewport everywhere else.
    setMask(QRegion(halfWidth - gripRadius - 1, 0, 2 * gripRadius + 2, height()) + beforeTag + afterTag);
}

void Divider::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(halfWidth - 2, 0, 4, height(), QColor(0, 0, 0, 60));
    painter.fillRect(halfWidth - 1, 0, 2, height(), Qt::white);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(0, 0, 0, 150));
    painter.drawRoundedRect(beforeTag, 4, 4);
    painter.drawRoundedRect(afterTag, 4, 4);
    const QPointF centre(halfWidth, height() / 2.0);
    painter.setBrush(Qt::white);
    painter.drawEllipse(centre, gripRadius, gripRadius);
    painter.setPen(Qt::white);
    painter.drawText(beforeTag, Qt::AlignCenter, tr("Before"));
    painter.drawText(afterTag, Qt::AlignCenter, tr("After"));
    painter.setPen(QPen(theme::panel, 1.8));
    for (const double side : {-1.0, 1.0}) {
        painter.drawPolyline(QPolygonF({{3 * side, -4}, {7 * side, 0}, {3 * side, 4}}).translated(centre));
    }
}

void Divider::mousePressEvent(QMouseEvent* event) {
    m_grip = event->position().x() - halfWidth;
}

void Divider::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons() != Qt::NoButton) {
        m_place = std::clamp((mapToParent(event->position()).x() - m_grip) / parentWidget()->width(), 0.0, 1.0);
        followViewport();
        emit moved();
    }
}

} // namespace celsmith
