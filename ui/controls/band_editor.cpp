#include "ui/controls/band_editor.h"

#include "ui/controls/marker_strip.h"
#include "ui/controls/theme.h"
#include "ui/controls/value_painter.h"
#include "ui/controls/value_widget.h"

#include <QGuiApplication>
#include <QPainter>
#include <QPointer>
#include <QPushButton>
#include <QVBoxLayout>

namespace celsmith {
namespace {

class BandStrip : public MarkerStrip {
public:
    explicit BandStrip(ValueAccess access) : MarkerStrip(*access.document), m_access(std::move(access)) {
        setAccessibleName(tr("Thresholds over the light in the picture"));
        setFixedHeight(86);
        m_access.document->probe().want();
        connect(&m_access.document->probe(), &Probe::changed, this, &BandStrip::rescale);
        connect(m_access.document, &Document::lookChanged, this, &BandStrip::rescale);
        rescale();
    }

    bool hasOneThreshold() const { return m_access.port.type == PortType::Number; }

    void fit() {
        if (levels().empty()) {
            emit m_access.document->refused(tr("There is no surface in view to fit to"));
        } else {
            m_access.set(hasOneThreshold() ? Value(fitThreshold(levels())) : Value(fitBands(bands(), levels())));
        }
    }

    /// One field of the chosen band.
    ValueAccess field(const QString& id, const QString& label, const QString& help, double Band::* member) {
        const QPointer self(this);
        return {m_access.document,
                {.id = id, .label = label, .help = help, .initial = 1.0, .range = bandRange, .sliderRange = {0, 2}},
                [self, member] { return Value(self ? self->bands()[self->current()].*member : 0); },
                [self, member](const Value& value) {
                    if (self) {
                        Bands all = self->bands();
                        all[self->current()].*member = std::get<double>(value);
                        self->setCurrent(self->store(all, self->current()));
                    }
                }};
    }

protected:
    std::vector<Marker> markers() const override {
        std::vector<Marker> all;
        for (const Band& band : bands()) {
            const float shown = linearToSrgb(glm::vec3(float(std::min(band.gain, 1.0)))).r;
            all.push_back({band.threshold / m_span, QColor::fromRgbF(shown, shown, shown)});
        }
        return all;
    }

    void paintStrip(QPainter& painter, const QRectF& rect) const override {
        painter.fillRect(rect, theme::field);
        std::array<double, 72> bins{};
        for (const float level : levels()) {
            ++bins[std::min(size_t(level / m_span * bins.size()), bins.size() - 1)];
        }
        const double tallest = std::max(std::ranges::max(bins), 1.0);
        const double step = rect.width() / bins.size();
        for (size_t i = 0; i < bins.size(); ++i) {
            // The root keeps the rest visible beside the spike of a flat shadow.
            const double height = std::sqrt(bins[i] / tallest) * (rect.height() - 4);
            painter.fillRect(QRectF(rect.left() + double(i) * step, rect.bottom() - height, step, height),
                             theme::dimText.darker(130));
        }
        painter.setPen(theme::accent.darker(130));
        for (const Marker& marker : markers()) {
            const double x = rect.left() + marker.place * rect.width();
            painter.drawLine(QPointF(x, rect.top()), QPointF(x, rect.bottom()));
        }
        painter.setPen(theme::dimText);
        painter.drawText(rect.adjusted(0, 2, -4, 0), Qt::AlignRight | Qt::AlignTop, numberText(m_span));
    }

    size_t addMarker(double place) override {
        Bands all = bands();
        if (hasOneThreshold() || all.size() == mostBands) {
            return moveMarker(current(), place);
        }
        // The new band starts as a part of the one that it splits.
        const auto above = std::ranges::find_if(all.rbegin(), all.rend(),
                                                [&](const Band& it) { return it.threshold >= levelAt(place); });
        all.push_back({levelAt(place), above == all.rend() ? all.front().gain : above->gain});
        return store(all, all.size() - 1);
    }

    size_t moveMarker(size_t index, double place) override {
        Bands all = bands();
        all[index].threshold = levelAt(place);
        return store(all, index);
    }

    void removeMarker(size_t index) override {
        if (Bands all = bands(); all.size() > fewestBands) {
            all.erase(all.begin() + std::ptrdiff_t(index));
            store(all, 0);
        }
    }

private:
    const LightLevels& levels() const { return m_access.document->probe().levels(); }
    Bands bands() const {
        return hasOneThreshold() ? Bands{{std::get<double>(m_access.get()), 1}} : std::get<Bands>(m_access.get());
    }
    double levelAt(double place) const { return std::min(std::round(place * m_span * 1000) / 1000, bandRange.y); }

    /// Gives the index that the band at `index` has once they are in order.
    size_t store(Bands all, size_t index) {
        const Band chosen = all[index];
        std::ranges::stable_sort(all, std::greater(), &Band::threshold);
        m_access.set(hasOneThreshold() ? Value(chosen.threshold) : Value(all));
        return size_t(std::ranges::find(all, chosen) - all.begin());
    }

    void rescale() {
        // The scale holds still under a drag.
        if (!underMouse() || QGuiApplication::mouseButtons() == Qt::NoButton) {
            const double highest =
                std::max(bands().front().threshold, levels().empty() ? 1 : levelAtShare(levels(), 0.999));
            m_span = std::ceil(highest * 4.2 + 0.01) / 4;
        }
        update();
    }

    ValueAccess m_access;
    double m_span = 1;
};

} // namespace

QWidget* makeBandEditor(const ValueAccess& access) {
    const auto tr = [](const char* text) { return QObject::tr(text); };
    auto* editor = new QWidget;
    auto* strip = new BandStrip(access);
    auto* fit = new QPushButton(tr("Fit to the Light in View"));
    fit->setObjectName("fit");
    auto* layout = new QVBoxLayout(editor);
    layout->setContentsMargins(0, 2, 0, 6);
    layout->setSpacing(3);
    layout->addWidget(strip);
    if (strip->hasOneThreshold()) {
        strip->setToolTip(tr("Drag the threshold."));
        layout->addWidget(new ValueWidget(access));
    } else {
        layout->addWidget(
            new ValueWidget(strip->field("band_threshold", tr("Band threshold"),
                                         tr("The most light that the chosen band holds."), &Band::threshold)));
        layout->addWidget(new ValueWidget(strip->field(
            "band_gain", tr("Band gain"), tr("Multiplies the base colour in the chosen band."), &Band::gain)));
    }
    layout->addWidget(fit);
    QObject::connect(fit, &QPushButton::clicked, strip, &BandStrip::fit);
    QObject::connect(strip, &MarkerStrip::currentChanged, editor, qOverload<>(&QWidget::update));
    return editor;
}

} // namespace celsmith
