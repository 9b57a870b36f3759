#include "ui/panels/variants_panel.h"

#include "core/compile/look_blend.h"
#include "core/look/edit/editing.h"
#include "core/look/variants/variants.h"
#include "ui/controls/message_box.h"
#include "ui/panels/difference_row.h"

#include <QComboBox>
#include <QMenu>
#include <QSlider>

namespace celsmith {

VariantsPanel::VariantsPanel(Document& document, QMenu* additions)
    : m_document(document), m_title(makeLabel({}, "hint")), m_toward(new QComboBox),
      m_amount(new QSlider(Qt::Horizontal)), m_overrides(new QVBoxLayout) {
    auto* add = new QPushButton(tr("Add"));
    add->setMenu(additions);
    m_delete = makeButton(tr("Delete"), [this] {
        const QString name = shownVariantName(m_document.look());
        m_document.edit(tr("Delete %1").arg(name), [&](Look& look) { removeVariant(look, name); });
    });
    QVBoxLayout* shown = addSection({}, "variant");
    shown->addWidget(m_title);
    shown->addWidget(makeRow({add, makeButton(tr("Name…"), [this] { rename(); }), m_delete}));

    m_toward->setAccessibleName(tr("The other variant"));
    m_toward->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_amount->setAccessibleName(tr("Blend"));
    m_amount->setRange(0, 100);
    m_blendSection = addSection(tr("Blend toward"), "blend");
    m_blendSection->addWidget(makeRow({m_toward, makeButton(tr("Compare"), [this] {
                                           m_document.compare().setSide(
                                               Compare::Before, {Compare::Side::OfVariant, m_toward->currentText()});
                                           m_document.compare().setSide(Compare::After, {Compare::Side::Live});
                                       })}));
    m_blendSection->addWidget(m_amount);
    m_blendSection->addWidget(makeButton(tr("Keep as a Variant…"), [this] { keepBlend(); }));
    connect(m_amount, &QSlider::valueChanged, this, &VariantsPanel::previewBlend);
    connect(m_toward, &QComboBox::activated, this, &VariantsPanel::previewBlend);
    addSection(tr("Overrides"), "overrides")->addLayout(m_overrides);

    m_refresh.setSingleShot(true);
    m_refresh.setInterval(100);
    connect(&m_refresh, &QTimer::timeout, this, &VariantsPanel::refresh);
    connect(&document, &Document::lookChanged, this, [this] {
        // An edit has ended the preview.
        const QSignalBlocker blocker(m_amount);
        m_amount->setValue(0);
        m_refresh.start();
    });
}

void VariantsPanel::showEvent(QShowEvent*) {
    refresh();
}

void VariantsPanel::rename() {
    const QString name = shownVariantName(m_document.look());
    if (const QString wanted = askName(this, tr("Rename the Variant"), name).replace(' ', '_'); !wanted.isEmpty()) {
        m_document.tryEdit(tr("Rename %1").arg(name), [&](Look& look) { return renameVariant(look, name, wanted); });
    }
}

std::function<void(Look&)> VariantsPanel::blending() const {
    Look other = m_document.look();
    if (m_amount->value() == 0 || !showVariant(other, m_toward->currentText())) {
        return {};
    }
    return
        [other, amount = m_amount->value() / 100.0](Look& look) { takeGraph(look, blendLooks(look, other, amount)); };
}

void VariantsPanel::previewBlend() {
    m_document.setPreview(blending());
}

void VariantsPanel::keepBlend() {
    // What is previewed by now may be something else, such as a mask.
    Look blend = m_document.look();
    if (const auto change = blending()) {
        change(blend);
    }
    if (const QString name = askName(this, tr("Keep as a Variant")).replace(' ', '_'); !name.isEmpty()) {
        m_document.tryEdit(tr("Add %1").arg(name), [&](Look& look) {
            return addVariant(look, name).transform([&] { takeGraph(look, blend); });
        });
    }
}

void VariantsPanel::changeOverride(const QString& label, const Difference& listed,
                                   const std::function<Result<>(Look&, const Difference&)>& change) {
    for (const Difference& present : overridesOf(m_document.look())) {
        if (present.subject == listed.subject && present.theirs == listed.theirs) {
            m_document.tryEdit(label, [&](Look& look) { return change(look, present); });
        }
    }
}

void VariantsPanel::refresh() {
    if (!isVisible()) {
        return;
    }
    const Look& look = m_document.look();
    const QString shown = shownVariantName(look);
    m_title->setText(look.shownVariant ? tr("Edits now change %1 alone.").arg(shown)
                     : look.variants.empty()
                         ? tr("A variant, such as dusk or night, holds only what differs from this look.")
                         : tr("%1 is the base: edits reach every variant that has not overridden them.").arg(shown));
    m_delete->setEnabled(look.shownVariant.has_value());
    QStringList others = variantNames(look);
    others.removeOne(shown);
    const QString chosen = m_toward->currentText();
    m_toward->clear();
    m_toward->addItems(others);
    m_toward->setCurrentText(chosen);
    m_blendSection->parentWidget()->setVisible(!others.isEmpty());
    m_overrides->parentWidget()->setVisible(look.shownVariant.has_value());
    listOverrides();
}

void VariantsPanel::listOverrides() {
    emptyLayout(*m_overrides);
    const std::vector<Difference> found = overridesOf(m_document.look());
    for (const Difference& listed : found | std::views::take(mostListedDifferences)) {
        const auto button = [&](const char* icon, const QString& label, const auto& change) {
            return makeIconButton(icon, label, [=, this] { changeOverride(label, listed, change); });
        };
        const auto revert = [](Look& look, const Difference& present) { return present.revert(look); };
        m_overrides->addWidget(
            makeDifferenceRow(listed, {button("export", tr("Move %1 to the base").arg(listed.subject), &moveToBase),
                                       button("revert", tr("Revert %1").arg(listed.subject), revert)}));
    }
    endDifferenceList(*m_overrides, found.size());
}

} // namespace celsmith
