#include "ui/controls/value_painter.h"

#include "core/base/text.h"
#include "ui/controls/theme.h"

#include <QFileInfo>
#include <QPainterPath>

namespace celsmith {
namespace {

constexpr double radius = 4;
constexpr double padding = 7;

QPainterPath rounded(const QRectF& rect) {
    QPainterPath path;
    path.addRoundedRect(rect, radius, radius);
    return path;
}

void paintTexts(QPainter& painter, const QRectF& rect, const QString& label, const QString& value) {
    const QRectF inner = rect.adjusted(padding, 0, -padding, 0);
    const QFontMetricsF metrics(painter.font());
    painter.setPen(theme::text.darker(115));
    painter.drawText(inner, Qt::AlignVCenter, label);
    painter.setPen(theme::text);
    painter.drawText(
        inner, Qt::AlignVCenter | Qt::AlignRight,
        metrics.elidedText(value, Qt::ElideMiddle, inner.width() - metrics.horizontalAdvance(label) - padding));
}

void paintSlider(QPainter& painter, const QRectF& rect, const Port& port, double value, bool highlighted) {
    const double fraction =
        std::clamp((value - port.sliderRange.x) / (port.sliderRange.y - port.sliderRange.x), 0.0, 1.0);
    painter.save();
    painter.setClipRect(QRectF(rect.topLeft(), QSizeF(rect.width() * fraction, rect.height())), Qt::IntersectClip);
    painter.fillPath(rounded(rect), highlighted ? theme::accent.darker(190) : theme::fill);
    painter.restore();
    paintTexts(painter, rect, port.label,
               numberText(value) + (port.unit.size() > 1 || port.unit == "m" ? " " : "") + port.unit);
}

void paintSwatch(QPainter& painter, const QRectF& rect, const Port& port, Color color) {
    const double width = std::min(rect.width() * 0.46, 96.0);
    const QRectF swatch(rect.right() - width, rect.top(), width, rect.height());
    const QColor shown = theme::toQt(color);
    paintTexts(painter, rect, port.label, {});
    painter.fillPath(rounded(swatch.adjusted(1, 1, -1, -1)), shown);
    painter.setPen(qGray(shown.rgb()) > 130 ? QColor(0, 0, 0, 190) : QColor(255, 255, 255, 210));
    painter.drawText(swatch, Qt::AlignCenter, color.hex());
}

void paintSwitch(QPainter& painter, const QRectF& rect, const Port& port, bool on) {
    const QRectF track(rect.right() - padding - 24, rect.center().y() - 6.5, 24, 13);
    paintTexts(painter, rect, port.label, {});
    painter.setPen(Qt::NoPen);
    painter.setBrush(on ? theme::accent : theme::fill);
    painter.drawRoundedRect(track, 6.5, 6.5);
    painter.setBrush(on ? theme::canvas : theme::dimText);
    painter.drawEllipse(QPointF(on ? track.right() - 6.5 : track.left() + 6.5, track.center().y()), 4.5, 4.5);
}

void paintChoice(QPainter& painter, const QRectF& rect, const Port& port, const QString& choice) {
    paintTexts(painter, rect.adjusted(0, 0, -13, 0), port.label, choiceText(port, choice));
    const QPointF tip(rect.right() - padding - 3.5, rect.center().y() + 2);
    painter.setPen(QPen(theme::dimText, 1.4));
    painter.drawPolyline(QPolygonF({tip + QPointF(-3.5, -3.5), tip, tip + QPointF(3.5, -3.5)}));
}

} // namespace

QString numberText(double number) {
    return QString::number(number, 'g', 6);
}

QString choiceText(const Port& port, const QString& choice) {
    const bool areNames = std::ranges::any_of(port.choices, [](const QString& it) { return it.contains(' '); });
    return areNames ? choice : labelOf(choice);
}

Color rampColorAt(const Ramp& ramp, double position) {
    const auto next = std::ranges::upper_bound(ramp, position, {}, &RampStop::position);
    if (next == ramp.begin()) {
        return next->color;
    }
    const RampStop& below = *std::prev(next);
    if (next == ramp.end() || !next->soft) {
        return below.color;
    }
    const auto amount = float((position - below.position) / (next->position - below.position));
    const glm::vec3 mixed = linearToSrgb(glm::mix(below.color.linear(), next->color.linear(), amount));
    return theme::fromQt(QColor::fromRgbF(mixed.r, mixed.g, mixed.b));
}

void paintRamp(QPainter& painter, const QRectF& rect, const Ramp& ramp) {
    QImage strip(512, 1, QImage::Format_RGB32);
    for (int x = 0; x < strip.width(); ++x) {
        strip.setPixelColor(x, 0, theme::toQt(rampColorAt(ramp, (x + 0.5) / strip.width())));
    }
    QBrush brush(strip);
    brush.setTransform(QTransform::fromTranslate(rect.left(), 0).scale(rect.width() / strip.width(), 1));
    painter.fillPath(rounded(rect), brush);
}

void paintValue(QPainter& painter, const QRectF& rect, const Port& port, const Value& value, bool highlighted) {
    painter.fillPath(rounded(rect), highlighted ? theme::field.lighter(130) : theme::field);
    switch (port.type) {
    case PortType::Number:
        return paintSlider(painter, rect, port, std::get<double>(value), highlighted);
    case PortType::Color:
        return paintSwatch(painter, rect, port, std::get<Color>(value));
    case PortType::Switch:
        return paintSwitch(painter, rect, port, std::get<bool>(value));
    case PortType::Choice:
        return paintChoice(painter, rect, port, std::get<QString>(value));
    case PortType::Ramp:
        return paintRamp(painter, rect, std::get<Ramp>(value));
    case PortType::Bands:
        return paintTexts(painter, rect, port.label, QString::number(std::get<Bands>(value).size()));
    case PortType::File: {
        const QString name = QFileInfo(std::get<QString>(value)).fileName();
        return paintTexts(painter, rect, port.label, name.isEmpty() ? QObject::tr("Choose…") : name);
    }
    default:
        return paintTexts(painter, rect, port.label, {});
    }
}

void paintLinkMark(QPainter& painter, const QRectF& rect, const Node& node, const QString& port) {
    if (node.swatches.contains(port) || node.overrides.contains(port)) {
        painter.fillRect(QRectF(rect.left() + 1, rect.top() + 4, 2.5, rect.height() - 8),
                         node.swatches.contains(port) ? theme::text : theme::accent);
    }
}

} // namespace celsmith
