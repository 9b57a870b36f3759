#include "ui/document/compare.h"

#include "core/look/groups/retyping.h"
#include "core/look/presets/derived_looks.h"
#include "core/look/presets/presets.h"
#include "core/look/variants/variants.h"
#include "ui/document/document.h"

namespace celsmith {

void Compare::setOn(bool on) {
    if (std::exchange(m_isOn, on) != on) {
        emit changed();
    }
}

void Compare::setFlipped(bool flipped) {
    if (std::exchange(m_isFlipped, flipped) != flipped) {
        emit changed();
    }
}

void Compare::setMode(Split::Mode mode) {
    m_mode = mode;
    m_isOn = true;
    emit changed();
}

void Compare::setSide(Which which, const Side& side) {
    m_sides[which] = side;
    m_isOn = true;
    emit changed();
}

QString Compare::label(const Side& side) const {
    const bool isGone = (side.source == Side::Saved && !m_document.savedLook()) ||
                        (side.source == Side::Image && m_document.look().reference.isEmpty()) ||
                        (side.source == Side::OfVariant && !variantNames(m_document.look()).contains(side.name)) ||
                        (side.source == Side::OfSnapshot &&
                         !std::ranges::contains(m_document.look().snapshots, side.name, &Snapshot::name));
    return QStringList{tr("As imported"), tr("Live look"),       tr("Last saved"), side.name,
                       side.name,         tr("Reference image"), side.name}[isGone ? Side::Imported : side.source];
}

Look Compare::lookOf(Which which, const Look& live) const {
    const Side& side = m_sides[which];
    if (side.source == Side::Live) {
        return live;
    }
    if (side.source == Side::OfVariant && variantNames(live).contains(side.name)) {
        return side.name == shownVariantName(live) ? live : withVariantShown(live, side.name);
    }
    if (side.source == Side::Image && !live.reference.isEmpty()) {
        return showingImage(live, live.reference);
    }
    const auto snapshot = std::ranges::find(live.snapshots, side.name, &Snapshot::name);
    const auto other = side.source == Side::Saved                                            ? m_document.savedLook()
                       : side.source == Side::OfSnapshot && snapshot != live.snapshots.end() ? snapshot->look
                                                                                             : side.file;
    Look shown = other ? live : asImported(live);
    if (other) {
        applyPreset(shown, *other, {});
        fitToOwnNodes(shown);
    }
    return shown;
}

} // namespace celsmith
