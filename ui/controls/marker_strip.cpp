#include "ui/controls/marker_strip.h"

#include "ui/controls/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace celsmith {
namespace {

constexpr double reach = 7;
constexpr double markerHeight = 16;

} // namespace

MarkerStrip::MarkerStrip(Document& document) : m_document(document) {
    setFocusPolicy(Qt::StrongFocus);
    setToolTip(tr("Click to add, drag to move, right-click to remove."));
    connect(&document, &Document::lookChanged, this, qOverload<>(&QWidget::update));
}

QRectF MarkerStrip::strip() const {
    return QRectF(rect()).adjusted(reach, 0, -reach, -markerHeight + 3);
}

QPoint MarkerStrip::pointAt(double fraction) const {
    return QPointF(strip().left() + fraction * strip().width(), strip().bottom()).toPoint();
}

double MarkerStrip::placeAt(QPointF point) const {
    return std::clamp((point.x() - strip().left()) / strip().width(), 0.0, 1.0);
}

void MarkerStrip::setCurrent(size_t index) {
    m_current = index;
    update();
    emit currentChanged();
}

void MarkerStrip::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    paintStrip(painter, strip());
    const auto all = markers();
    for (size_t i = 0; i < all.size(); ++i) {
        const QPolygonF pin({{0, 0}, {5.5, 5}, {5.5, 14}, {-5.5, 14}, {-5.5, 5}});
        painter.setPen(i == current() ? QPen(theme::accent, 2) : QPen(theme::dimText, 1));
        painter.setBrush(all[i].color);
        painter.drawPolygon(pin.translated(pointAt(all[i].place).x(), height() - markerHeight));
    }
}

void MarkerStrip::mousePressEvent(QMouseEvent* event) {
    const auto all = markers();
    const auto distance = [&](const Marker& marker) {
        return std::abs(pointAt(marker.place).x() - event->position().x());
    };
    const auto nearest = std::ranges::min_element(all, {}, distance);
    const auto index = size_t(nearest - all.begin());
    const bool isOnMarker = distance(*nearest) <= reach;
    if (event->button() == Qt::LeftButton) {
        m_document.beginGesture();
        setCurrent(isOnMarker ? index : addMarker(placeAt(event->position())));
    } else if (event->button() == Qt::RightButton && isOnMarker) {
        removeMarker(index);
    }
}

void MarkerStrip::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons().testFlag(Qt::LeftButton)) {
        setCurrent(moveMarker(current(), placeAt(event->position())));
    }
}

void MarkerStrip::mouseReleaseEvent(QMouseEvent*) {
    m_document.endGesture();
}

void MarkerStrip::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Delete || event->key() == Qt::Key_Backspace) {
        removeMarker(current());
    } else if (event->key() == Qt::Key_Left || event->key() == Qt::Key_Right) {
        setCurrent(event->key() == Qt::Key_Right ? current() + 1 : std::max<size_t>(current(), 1) - 1);
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace celsmith
