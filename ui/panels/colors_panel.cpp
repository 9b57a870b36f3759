#include "ui/panels/colors_panel.h"

#include "core/look/palette.h"
#include "core/look/parts.h"
#include "ui/controls/message_box.h"
#include "ui/controls/value_widget.h"
#include "ui/dialogs/match_dialog.h"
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

    QVBoxLayout* tones = addSection(tr("Match Colours"), "tones");
    QLabel* hint = makeLabel({}, "hint");
    tones->addWidget(hint);
    QWidget* picks = makeRow({makeButton(tr("Pick Lit"), [this] { pickTone(true); }),
                              makeButton(tr("Pick Shade"), [this] { pickTone(false); })});
    tones->addWidget(picks);
    QPushButton* whole =
        makeButton(tr("Match the Whole Picture…"), [this] { (new MatchDialog(m_document, this))->open(); });
    tones->addWidget(whole);

    QVBoxLayout* palette = addSection(tr("Palette"), "palette");
    palette->addWidget(makeLabel(tr("Right-click any colour of a node to link it to one of these."), "hint"));
    palette->addLayout(m_palette);
    palette->addWidget(makeButton(tr("Pick a New Colour"), [this] { pickSwatch(); }));

    const auto follow = [=, this, &document] {
        const QString material = document.currentMaterial();
        hint->setText(material.isEmpty()
                          ? tr("Select a material first.")
                          : tr("Tints %1 so that the spot you last clicked shows the colour you pick.").arg(material));
        picks->setEnabled(!material.isEmpty());
        whole->setEnabled(!document.look().reference.isEmpty());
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
                            [=, this](const Pick& pick) { takeTone(material, isLit, pick.color); });
}

std::optional<Hit> ColorsPanel::spotOn(const QString& material) const {
    const Picker& picker = m_document.picker();
    if (const std::optional<Hit> spot = picker.spot()) {
        const Node* own =
            materialOf(m_document.look().materials(), *m_document.scene(), *spot->instance, spot->triangle);
        if (own && own->id == material) {
            return spot;
        }
    }
    const auto seen =
        picker.shown() ? materialsInView(*picker.shown(), m_document.camera(), 1) : std::vector<MaterialInView>();
    const auto found = std::ranges::find(seen, material, &MaterialInView::material);
    return found == seen.end() ? std::nullopt : std::optional(found->spot);
}

void ColorsPanel::takeTone(const QString& material, bool isLit, Color color) {
    const std::optional<Hit> spot = m_document.look().root(material) ? spotOn(material) : std::nullopt;
    if (!spot) {
        emit m_document.refused(Error(tr("Click a spot of %1 on the model first").arg(material)));
        return;
    }
    // The shade multiplies the colour, so one that was picked first has to be solved for again.
    const bool keepsShade = isLit && m_pickedShade && m_pickedShade->first == material;
    matchTones(m_document, {{*spot, isLit ? std::optional(color) : std::nullopt,
                             keepsShade ? m_pickedShade->second
                             : isLit    ? std::optional<Color>()
                                        : color}});
    m_pickedShade = isLit ? std::nullopt : std::optional(std::pair(material, color));
}

void ColorsPanel::pickSwatch() {
    m_document.picker().ask(tr("Click a colour here or on the reference image."), [this](const Pick& pick) {
        if (const QString name = askName(this, tr("Add to Palette"), nextName(tr("Colour %1"), m_names));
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
