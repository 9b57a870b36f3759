#pragma once

#include "core/export/common/request.h"

namespace celsmith {

/// One thing that is drawn, as the draw that holds it in each variant.
using VariantDraw = std::vector<std::optional<size_t>>;

/// A look in each of its variants, over one set of meshes. A look without variants has one.
struct VariantScenes {
    QStringList names;
    std::vector<CompiledScene> scenes;
    size_t shown = 0;
    /// The shown variant, cut along the parts of them all.
    CompiledScene geometry;
    /// For each draw of `geometry`. A variant that lacks the ground has no draw for that.
    std::vector<VariantDraw> drawsOf;

    const CompiledScene& shownScene() const { return scenes[shown]; }
    size_t shownDraw(size_t draw) const { return drawsOf[draw][shown].value_or(0); }
    /// The shown one first, so that what variants share has its names and its values.
    std::vector<size_t> inOrder() const;
    /// Empty if no variant has one. The shown one need not.
    std::optional<VariantDraw> ground() const;
    /// The first variant in order that has it, and its draw there.
    std::pair<const CompiledScene&, size_t> firstWith(const VariantDraw& draw) const;
};

Result<VariantScenes> compileVariants(const ExportRequest& request);

/// A light by its name and kind, as each variant has it.
using VariantLight = std::vector<std::optional<Light>>;

/// Those of the shown variant come first.
std::vector<VariantLight> lightsOfVariants(const VariantScenes& variants, const Camera& camera);
/// As the shown variant has it; or else as the first that does, with no intensity.
Light shownLight(const VariantLight& light, size_t shown);

} // namespace celsmith
