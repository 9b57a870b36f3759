#include "ui/controls/color_popup.h"

#include "ui/controls/theme.h"
#include "ui/controls/widgets.h"

#include <QLineEdit>
#include <QMouseEvent>
#include <QPainter>

namespace celsmith {
namespace {

constexpr QRectF square(10, 10, 220, 150);
constexpr QRectF hueBar(10, 168, 220, 16);
constexpr QRectF comparison(140, 193, 90, 26);

void paintMarker(QPainter& painter, QPointF centre) {
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(Qt::black, 3.5));
    painter.drawEllipse(centre, 5.5, 5.5);
    painter.setPen(QPen(Qt::white, 2));
    painter.drawEllipse(centre, 5.5, 5.5);
}

} // namespace

ColorPopup::ColorPopup(ValueAccess access, QWidget* host)
    : Popup(host), m_access(std::move(access)), m_original(std::get<Color>(m_access.get())),
      m_hex(new QLineEdit(m_original.hex(), this)) {
    resize(240, 229);
    m_hex->setGeometry(10, 193, 90, 26);
    QToolButton* dropper = makeIconButton("dropper", tr("Pick from the viewport or the reference image"), [this] {
        close();
        m_access.document->picker().ask(tr("Click a colour here or on the reference image."),
                                        [set = m_access.set](const Pick& pick) { set(pick.color); });
    });
    dropper->setParent(this);
    dropper->setGeometry(105, 193, 30, 26);
    m_hex->setAccessibleName(tr("Hex colour"));
    m_hex->selectAll();
    m_hex->setFocus();
    m_access.document->beginGesture();
    moveMarkersTo(m_original);
    connect(m_hex, &QLineEdit::textEdited, this, [this](const QString& text) {
        const Color color = Color::fromHex(text).value_or(m_original);
        m_access.set(color);
        moveMarkersTo(color);
    });
    connect(m_hex, &QLineEdit::returnPressed, this, &QWidget::close);
    connect(this, &Popup::closed, this, &ColorPopup::finish);
}

void ColorPopup::moveMarkersTo(Color color) {
    const QColor shown = theme::toQt(color);
    m_hsv = {shown.hueF() < 0 ? m_hsv.x : shown.hueF(), shown.saturationF(), shown.valueF()};
    update();
}

void ColorPopup::finish(bool cancelled) {
    Document& document = *m_access.document;
    if (!cancelled && Color::fromHex(m_hex->text())) {
        return document.endGesture();
    }
    // Setting the first colour again would leave an override behind, and give that colour to the node's peers.
    document.cancelGesture();
    if (!cancelled) {
        emit document.refused(tr("\"%1\" is not a colour such as #ff8800").arg(m_hex->text()));
    }
}

void ColorPopup::paintEvent(QPaintEvent* event) {
    Popup::paintEvent(event);
    QPainter painter(this);
    QLinearGradient saturation(square.topLeft(), square.topRight());
    saturation.setStops({{0, Qt::white}, {1, QColor::fromHsvF(m_hsv.x, 1, 1)}});
    QLinearGradient value(square.topLeft(), square.bottomLeft());
    value.setStops({{0, Qt::transparent}, {1, Qt::black}});
    QLinearGradient hues(hueBar.topLeft(), hueBar.topRight());
    for (int i = 0; i <= 6; ++i) {
        hues.setColorAt(i / 6.0, QColor::fromHsv(i * 60 % 360, 255, 255));
    }
    painter.fillRect(square, saturation);
    painter.fillRect(square, value);
    painter.fillRect(hueBar, hues);
    painter.fillRect(comparison, theme::toQt(m_original));
    painter.fillRect(comparison.adjusted(comparison.width() / 2, 0, 0, 0),
                     theme::toQt(std::get<Color>(m_access.get())));
    painter.setRenderHint(QPainter::Antialiasing);
    paintMarker(painter, square.topLeft() + QPointF(m_hsv.y * square.width(), (1 - m_hsv.z) * square.height()));
    paintMarker(painter, {hueBar.left() + m_hsv.x * hueBar.width(), hueBar.center().y()});
}

void ColorPopup::mousePressEvent(QMouseEvent* event) {
    m_dragged = square.contains(event->position()) ? square : hueBar.contains(event->position()) ? hueBar : QRectF();
    if (m_dragged.isNull()) {
        Popup::mousePressEvent(event);
    } else {
        mouseMoveEvent(event);
    }
}

void ColorPopup::mouseMoveEvent(QMouseEvent* event) {
    if (m_dragged.isNull() || event->buttons() == Qt::NoButton) {
        return;
    }
    const QPointF offset = event->position() - m_dragged.topLeft();
    const glm::vec2 at =
        glm::clamp(glm::vec2(offset.x() / m_dragged.width(), offset.y() / m_dragged.height()), 0.0f, 1.0f);
    m_hsv = m_dragged == square ? glm::vec3(m_hsv.x, at.x, 1 - at.y) : glm::vec3(at.x, m_hsv.y, m_hsv.z);
    const Color color = theme::fromQt(QColor::fromHsvF(m_hsv.x, m_hsv.y, m_hsv.z));
    m_access.set(color);
    m_hex->setText(color.hex());
    m_hex->selectAll();
    update();
}

} // namespace celsmith
