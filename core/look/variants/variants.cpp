#include "core/look/variants/variants.h"

#include "core/base/text.h"
#include "core/look/edit/editing.h"
#include "core/look/palette.h"
#include "core/look/variants/variant_graph.h"

namespace celsmith {
namespace {

Variant& variantNamed(Look& look, const QString& name) {
    return *std::ranges::find(look.variants, name, &Variant::name);
}

/// Gives the base what `edited` changed of `shown` that no variant can have of its own.
void takeWhatIsShared(Look& base, Variant& variant, const Look& shown, const Look& edited) {
    for (const QString& name : shown.palette.keys()) {
        if (!edited.palette.contains(name)) {
            removeSwatch(base, name);
        }
    }
    for (const auto& [name, color] : edited.palette.asKeyValueRange()) {
        base.palette[name] = base.palette.value(name, color);
    }
    QStringList changedCanvases;
    for (Node& node : base.nodes) {
        const Node* twin = edited.twinOf(node);
        if (!twin) {
            changedCanvases << (node.isMaterial() ? node.id : node.material);
            continue;
        }
        node.position = twin->position;
        for (const QString& port : twin->swatches.keys()) {
            const QString link = swatchOf(edited, *twin, port);
            if (const Node* before = shown.twinOf(node);
                before && !link.isEmpty() && link != swatchOf(shown, *before, port)) {
                linkSwatch(base, {node.id, port}, link);
                variant.overrides[node.id].values.remove(port);
            }
        }
    }
    // A variant that replaces a graph must not cost the base its notes on it.
    std::erase_if(base.frames, [&](const Frame& frame) {
        return frame.material.isEmpty() || !changedCanvases.contains(frame.material) ||
               std::ranges::contains(edited.frames, frame);
    });
    base.frames.insert_range(base.frames.begin(), edited.frames);
}

Result<> checkVariantName(const Look& look, const QString& name) {
    if (!checkNodeId(name)) {
        return failure("a variant's name is letters, digits, \"_\" or \"-\"");
    }
    return variantNames(look).contains(name) ? failure(QString("another variant is called \"%1\"").arg(name))
                                             : Result<>();
}

} // namespace

QStringList variantNames(const Look& look) {
    QStringList names{look.baseName};
    std::ranges::transform(look.variants, std::back_inserter(names), &Variant::name);
    return names;
}

QString shownVariantName(const Look& look) {
    return look.shownVariant ? look.shownVariant->name : look.baseName;
}

Look withBaseShown(Look look) {
    if (const auto edited = std::exchange(look.unexpanded, nullptr)) {
        takeGraph(look, *edited);
        look.problems = edited->problems;
    }
    if (!look.shownVariant) {
        return look;
    }
    Look base = *look.shownVariant->look;
    Variant& variant = variantNamed(look, look.shownVariant->name);
    Look shown = base;
    applyVariant(shown, variant);
    takeWhatIsShared(base, variant, shown, look);
    variant = variantBetween(base, look, variant);
    takeGraph(look, base);
    look.shownVariant.reset();
    return look;
}

Look withVariantShown(const Look& look, const QString& name) {
    Look shown = withBaseShown(look);
    if (name != shown.baseName) {
        Look base;
        takeGraph(base, shown);
        shown.shownVariant = {name, std::make_shared<const Look>(std::move(base))};
        applyVariant(shown, variantNamed(shown, name));
    }
    return shown;
}

Result<> showVariant(Look& look, const QString& name) {
    if (!variantNames(look).contains(name)) {
        return failure("the variant " + unknownName(name, variantNames(look)));
    }
    look = withVariantShown(look, name);
    return {};
}

Result<> checkNewVariant(const Look& look, const QString& name) {
    if (look.variants.size() >= mostVariants) {
        return failure({QString("a look holds at most %1 variants").arg(mostVariants), Error::Kind::Limit});
    }
    return checkVariantName(look, name);
}

Result<> addVariant(Look& look, const QString& name) {
    return checkNewVariant(look, name).and_then([&] {
        const QString like = shownVariantName(look);
        look = withBaseShown(std::move(look));
        Variant variant = like == look.baseName ? Variant() : variantNamed(look, like);
        variant.name = name;
        look.variants.push_back(std::move(variant));
        return showVariant(look, name);
    });
}

Result<> renameVariant(Look& look, const QString& name, const QString& newName) {
    return name == newName ? Result<>() : checkVariantName(look, newName).transform([&] {
        (name == look.baseName ? look.baseName : variantNamed(look, name).name) = newName;
        if (look.shownVariant && look.shownVariant->name == name) {
            look.shownVariant->name = newName;
        }
    });
}

void removeVariant(Look& look, const QString& name) {
    if (shownVariantName(look) == name) {
        look = withBaseShown(std::move(look));
    }
    std::erase_if(look.variants, [&](const Variant& variant) { return variant.name == name; });
}

std::vector<Difference> overridesOf(const Look& look) {
    std::vector<Difference> found =
        look.shownVariant ? differences(withBaseShown(look), look) : std::vector<Difference>();
    for (Difference& difference : found) {
        difference.revert = [revert = difference.revert](Look& edited) {
            edited = withVariantShown(edited, shownVariantName(edited));
            return revert(edited).transform([&] { edited = withVariantShown(edited, shownVariantName(edited)); });
        };
    }
    return found;
}

Result<> moveToBase(Look& look, const Difference& difference) {
    const Look shown = look;
    look = withBaseShown(std::move(look));
    Result<> done;
    for (const Difference& reverse : differences(shown, look)) {
        if (reverse.subject == difference.subject && reverse.theirs == difference.ours) {
            done = reverse.revert(look);
            break;
        }
    }
    const QString name = shownVariantName(shown);
    variantNamed(look, name) = variantBetween(look, shown, {name});
    return done.and_then([&] { return showVariant(look, name); });
}

} // namespace celsmith
