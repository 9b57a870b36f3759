#pragma once

#include "core/base/result.h"
#include "core/look/differences.h"

#include <QScopeGuard>

namespace celsmith {

/// The base's first.
QStringList variantNames(const Look& look);
QString shownVariantName(const Look& look);

/// With all that was edited in the shown variant kept as that variant's. The places of nodes, the frames, and the
/// palette's names and links belong to the base.
Look withBaseShown(Look look);
/// `name` must be one of `variantNames`.
Look withVariantShown(const Look& look, const QString& name);
/// Fails on a name that the look lacks.
Result<> showVariant(Look& look, const QString& name);

/// Makes a change to the base, whichever variant is shown.
template <typename Change>
auto editBase(Look& look, const Change& change) {
    const QString shown = shownVariantName(look);
    look = withBaseShown(std::move(look));
    const auto restore = qScopeGuard([&] { look = withVariantShown(look, shown); });
    return change(look);
}

/// Fails if the look cannot take another of that name.
Result<> checkNewVariant(const Look& look, const QString& name);
/// Adds one that starts as what is shown, and shows it.
Result<> addVariant(Look& look, const QString& name);
/// The base can be renamed too.
Result<> renameVariant(Look& look, const QString& name, const QString& newName);
void removeVariant(Look& look, const QString& name);

/// What the shown variant has otherwise than the base. Reverting one makes it follow the base again.
std::vector<Difference> overridesOf(const Look& look);
/// Gives one of those to the base, and so to every variant that has not overridden it.
Result<> moveToBase(Look& look, const Difference& difference);

} // namespace celsmith
