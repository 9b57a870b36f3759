#include "ui/viewport/divider.h"

#include "ui/controls/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace celsmith {
namespace {

constexpr int gripRadius = 13;
constexpr int halfWidth = gripRadius + 1;

} // namespace

Divider::Divider(const Compare& compare, QWidget* viewport) : QWidget(viewport), m_compare(compare) {
    setAccessibleName(tr("Divider between the two sides"));
    connect(&compare, &Compare::changed, this, &Divider::followViewport);
    hide();
}

void Divider::followViewport() {
    const QSize room = liesFlat() ? parentWidget()->size().transposed() : parentWidget()->size();
    const QRect upright(qRound(m_place * room.width()) - halfWidth, 0, 2 * halfWidth, room.height());
    setGeometry(liesFlat() ? QRect(upright.topLeft().transposed(), upright.size().transposed()) : upright);
    setCursor(liesFlat() ? Qt::SplitVCursor : Qt::SplitHCursor);
    setVisible(m_compare.showsWipe());
}

void Divider::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.translate(QRectF(rect()).center());
    painter.rotate(liesFlat() ? 90 : 0);
    const int length = std::max(width(), height());
    painter.fillRect(-2, -length, 4, 2 * length, QColor(0, 0, 0, 60));
    painter.fillRect(-1, -length, 2, 2 * length, Qt::white);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(Qt::white);
    painter.drawEllipse(QPointF(), gripRadius, gripRadius);
    painter.setPen(QPen(theme::panel, 1.8));
    for (const double side : {-1.0, 1.0}) {
        painter.drawPolyline(QPolygonF({{3 * side, -4}, {7 * side, 0}, {3 * side, 4}}));
    }
}

void Divider::mousePressEvent(QMouseEvent* event) {
    m_grip = event->position() - QRectF(rect()).center();
}

void Divider::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons() != Qt::NoButton) {
        const QPointF at = mapToParent(event->position()) - m_grip;
        m_place =
            std::clamp(liesFlat() ? at.y() / parentWidget()->height() : at.x() / parentWidget()->width(), 0.0, 1.0);
        followViewport();
        emit moved();
    }
}

} // namespace celsmith
