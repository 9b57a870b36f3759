#include "ui/viewport/brush_bar.h"

#include "ui/controls/value_widget.h"

#include <QComboBox>

namespace celsmith {
namespace {

using Settings = Brush::Settings;

struct Choice {
    QString label;
    decltype(Settings::target) target;
    QStringList effects; ///< For adding, and for taking away if that means anything.
};

QList<Choice> targetsOf(const Settings& brush) {
    const auto tr = [](const char* text) { return BrushBar::tr(text); };
    QList<Choice> targets{{tr("Light and shade"), PaintUse::Shading, {tr("Light"), tr("Shade")}},
                          {tr("Outline width"), PaintUse::LineWidth, {tr("Thicker"), tr("Thinner")}},
                          {tr("Ink width"), PaintUse::InkWidth, {tr("Thicker"), tr("Thinner")}},
                          {tr("Inner lines"), PaintUse::InnerLines, {tr("Draw")}},
                          {tr("Highlight"), PaintUse::Highlight, {tr("Draw")}},
                          {tr("Smooth normals"), PaintUse::SmoothNormals, {tr("Smooth")}},
                          {tr("Watercolour and oil"), PaintUse::Media, {tr("More"), tr("Less")}},
                          {tr("Place a shadow shape"), Brush::Shape::Shadow},
                          {tr("Place a light shape"), Brush::Shape::Light}};
    if (const auto* input = std::get_if<Socket>(&brush.target)) {
        targets << Choice{input->text(), *input, {tr("More"), tr("Less")}};
    }
    return targets;
}

QWidget* makeSlider(Document& document, const Port& port, double Settings::* setting) {
    Brush& brush = document.brush();
    auto* slider = new ValueWidget({&document, port, [&brush, setting] { return Value(brush.settings().*setting); },
                                    [&brush, setting](const Value& value) {
                                        brush.change([&](Settings& it) { it.*setting = std::get<double>(value); });
                                    }});
    slider->setFixedWidth(112);
    QObject::connect(&brush, &Brush::changed, slider, qOverload<>(&QWidget::update));
    return slider;
}

} // namespace

BrushBar::BrushBar(Document& document) {
    Brush& brush = document.brush();
    auto* targets = new QComboBox;
    targets->setAccessibleName(tr("What the brush paints"));
    addWidget(targets);
    addWidget(makeSlider(document,
                         {.id = "size",
                          .label = tr("Size"),
                          .initial = Settings().size,
                          .range = {2, 250},
                          .sliderRange = {2, 120},
                          .step = 1},
                         &Settings::size));
    addWidget(makeSlider(document, {.id = "strength", .label = tr("Strength"), .initial = Settings().strength},
                         &Settings::strength));
    QList<QAction*> effects;
    for (const Stroke::Effect effect : {Stroke::Add, Stroke::Subtract, Stroke::Erase}) {
        effects << addAction(tr("Erase"), this,
                             [&brush, effect] { brush.change([=](Settings& it) { it.effect = effect; }); });
        effects.last()->setCheckable(true);
    }
    QAction* mirror = addAction(tr("Mirror"), this,
                                [&brush](bool isOn) { brush.change([=](Settings& it) { it.isMirrored = isOn; }); });
    mirror->setCheckable(true);
    mirror->setToolTip(tr("Paints the model's left and right alike"));

    connect(targets, &QComboBox::activated, this, [&brush](int index) {
        brush.change([=](Settings& it) {
            it.target = targetsOf(it)[index].target;
            it.effect = Stroke::Add;
            constexpr double sizeOfALine = 4;
            it.size = it.target == decltype(it.target)(PaintUse::InnerLines) ? sizeOfALine
                      : it.size == sizeOfALine                               ? Settings().size
                                                                             : it.size;
        });
    });
    const auto follow = [=, this, &brush] {
        const Settings& now = brush.settings();
        targets->clear();
        for (const Choice& target : targetsOf(now)) {
            targets->addItem(target.label);
            if (target.target == now.target) {
                targets->setCurrentIndex(targets->count() - 1);
                for (qsizetype i = 0; i < effects.size(); ++i) {
                    effects[i]->setText(target.effects.value(i, tr("Erase")));
                    effects[i]->setVisible(i == Stroke::Erase ? !target.effects.isEmpty() : i < target.effects.size());
                    effects[i]->setChecked(i == now.effect);
                }
                mirror->setVisible(!target.effects.isEmpty());
            }
        }
        setVisible(now.isOn);
    };
    connect(&brush, &Brush::changed, this, follow);
    follow();
}

} // namespace celsmith
