#include "ui/controls/ramp_editor.h"

#include "ui/controls/marker_strip.h"
#include "ui/controls/theme.h"
#include "ui/controls/value_painter.h"
#include "ui/controls/value_widget.h"

#include <QPointer>
#include <QVBoxLayout>

namespace celsmith {
namespace {

class RampStrip : public MarkerStrip {
public:
    explicit RampStrip(ValueAccess access) : MarkerStrip(*access.document), m_access(std::move(access)) {
        setAccessibleName(m_access.port.label);
        setFixedHeight(44);
    }

    /// One field of the chosen stop.
    template <typename Field>
    ValueAccess field(const Port& port, Field RampStop::* member) {
        const QPointer self(this);
        return {m_access.document, port,
                [self, member, port] { return self ? Value(self->ramp()[self->current()].*member) : port.initial; },
                [self, member](const Value& value) {
                    if (self) {
                        RampStop stop = self->ramp()[self->current()];
                        stop.*member = std::get<Field>(value);
                        self->setCurrent(self->replace(self->current(), stop));
                    }
                }};
    }

protected:
    std::vector<Marker> markers() const override {
        std::vector<Marker> all;
        for (const RampStop& stop : ramp()) {
            all.push_back({stop.position, theme::toQt(stop.color)});
        }
        return all;
    }

    void paintStrip(QPainter& painter, const QRectF& rect) const override { paintRamp(painter, rect, ramp()); }

    size_t addMarker(double place) override {
        const Ramp stops = ramp();
        if (stops.size() == mostRampStops) {
            emit m_access.document->refused(tr("A ramp holds at most %1 stops").arg(mostRampStops));
            return current();
        }
        const auto next = std::ranges::upper_bound(stops, place, {}, &RampStop::position);
        return insert(stops, {rounded(place), rampColorAt(stops, place), next != stops.end() && next->soft});
    }

    size_t moveMarker(size_t index, double place) override {
        RampStop stop = ramp()[index];
        stop.position = rounded(place);
        return replace(index, stop);
    }

    void removeMarker(size_t index) override {
        if (Ramp stops = ramp(); stops.size() > 1) {
            stops.erase(stops.begin() + std::ptrdiff_t(index));
            m_access.set(stops);
        }
    }

private:
    static double rounded(double place) { return std::round(place * 1000) / 1000; }
    Ramp ramp() const { return std::get<Ramp>(m_access.get()); }

    size_t replace(size_t index, const RampStop& stop) {
        Ramp stops = ramp();
        if (stops[index].position == stop.position) {
            stops[index] = stop;
            m_access.set(stops);
            return index;
        }
        stops.erase(stops.begin() + std::ptrdiff_t(index));
        return insert(stops, stop);
    }

    size_t insert(Ramp stops, const RampStop& stop) {
        const auto at = stops.insert(std::ranges::upper_bound(stops, stop.position, {}, &RampStop::position), stop);
        m_access.set(stops);
        return size_t(at - stops.begin());
    }

    ValueAccess m_access;
};

} // namespace

QWidget* makeRampEditor(const ValueAccess& access) {
    const auto tr = [](const char* text) { return QObject::tr(text); };
    auto* editor = new QWidget;
    auto* strip = new RampStrip(access);
    auto* layout = new QVBoxLayout(editor);
    layout->setContentsMargins(0, 2, 0, 6);
    layout->setSpacing(3);
    layout->addWidget(strip);
    layout->addWidget(new ValueWidget(
        strip->field({"stop_position", tr("Stop position"), tr("Where the chosen stop begins."), PortType::Number, 0.5},
                     &RampStop::position)));
    layout->addWidget(new ValueWidget(strip->field(
        {"stop_color", tr("Stop colour"), tr("The colour of the chosen stop."), PortType::Color, Color{255, 255, 255}},
        &RampStop::color)));
    layout->addWidget(new ValueWidget(
        strip->field({"stop_soft", tr("Soft"), tr("Blends in from the stop before it."), PortType::Switch, false},
                     &RampStop::soft)));
    QObject::connect(strip, &MarkerStrip::currentChanged, editor, qOverload<>(&QWidget::update));
    return editor;
}

} // namespace celsmith
