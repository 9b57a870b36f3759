#include "ui/panels/colors_panel.h"

#include "core/look/palette.h"
#include "core/look/presets/presets.h"
#include "ui/controls/message_box.h"
#include "ui/controls/value_widget.h"
#include "ui/panels/reference_view.h"

namespace celsmith {

ColorsPanel::ColorsPanel(Document& document, Files& files) : m_document(document), m_palette(new QVBoxLayout) {
    QVBoxLayout* reference = addSection(tr("Reference"), "reference");
    reference->addWidget(new ReferenceView(document));
    QPushButton* compare =
        makeButton(tr("Compare"), [&document] { document.compare().setSide(Compare::Before, {Compare::Side::Image}); });
    QPushButton* unpin = makeButton(
        tr("Unpin"), [&document] { document.edit(tr("Unpin Reference"), [](Look& look) { look.reference.clear(); }); });
    reference->addWidget(makeRow({makeButton(tr("Pin…"), [&files] { files.askReference(); }), compare, unpin}));

    QVBoxLayout* tones = addSection(tr("Exact Tones"), "tones");
    QLabel* hint = makeLabel({}, "hint");
    tones->addWidget(hint);
    QWidget* picks = makeRow({makeButton(tr("Pick Lit"), [this] { pickTone(true); }),
                              makeButton(tr("Pick Shade"), [this] { pickTone(false); })});
    tones->addWidget(picks);

    QVBoxLayout* palette = addSection(tr("Palette"), "palette");
    palette->addWidget(makeLabel(tr("Right-click any colour of a node to link it to one of these."), "hint"));
    palette->addLayout(m_palette);
    palette->addWidget(makeButton(tr("Pick a New Colour"), [this] { pickSwatch(); }));

    const auto follow = [=, this, &document] {
        const QString material = document.currentMaterial();
        hint->setText(material.isEmpty() ? tr("Select a material first.")
                                         : tr("Makes %1 show exactly two colours.").arg(material));
        picks->setEnabled(!material.isEmpty());
        compare->setEnabled(!document.look().reference.isEmpty());
        unpin->setEnabled(!document.look().reference.isEmpty());
        listPalette();
    };
    connect(&document, &Document::lookChanged, this, follow);
    connect(&document, &Document::selectionChanged, this, follow);
    follow();
}

void ColorsPanel::pickTone(bool isLit) {
    const QString material = m_document.currentMaterial();
    m_document.picker().ask((isLit ? tr("Click the lit colour of %1, here or on the reference image.")
                                   : tr("Click the shaded colour of %1, here or on the reference image."))
                                .arg(material),
                            [=, this](const Pick& pick) {
                                m_document.edit(tr("Pick a Tone"), [&](Look& look) {
                                    if (look.root(material)) {
                                        setExactTone(look, material, isLit, pick.color);
                                    }
                                });
                            });
}

void ColorsPanel::pickSwatch() {
    m_document.picker().ask(tr("Click a colour here or on the reference image."), [this](const Pick& pick) {
        if (const QString name = askName(this, tr("Add to Palette"), tr("Colour %1").arg(m_names.size() + 1));
            !name.isEmpty()) {
            m_document.edit(tr("Add to Palette"), [&](Look& look) { setSwatch(look, name, pick.color); });
        }
    });
}

void ColorsPanel::listPalette() {
    const QStringList names = m_document.look().palette.keys();
    if (std::exchange(m_names, names) == names) {
        return;
    }
    emptyLayout(*m_palette);
    for (const QString& name : names) {
        const Port port{name, name, tr("Changes every colour that is linked to it."), PortType::Color,
                        m_document.look().palette[name]};
        const auto set = [this, name](const Value& value) {
            m_document.edit(tr("Change %1").arg(name),
                            [&](Look& look) { setSwatch(look, name, std::get<Color>(value)); });
        };
        const auto remove = [this, name] {
            m_document.edit(tr("Remove %1").arg(name), [&](Look& look) { removeSwatch(look, name); });
        };
        m_palette->addWidget(
            makeRow({new ValueWidget({&m_document, port,
                                      [this, name] { return Value(m_document.look().palette.value(name)); }, set}),
                     makeIconButton("close", tr("Remove %1").arg(name), remove)}));
    }
}

} // namespace celsmith
