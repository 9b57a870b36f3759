#include "core/export/common/variant_scenes.h"

#include "core/look/presets/presets.h"
#include "core/look/variants/variants.h"

#include <map>

namespace celsmith {
namespace {

/// With a material for each fine part that only other variants name, so that meshes are cut along it.
Look cutForAll(Look look, const std::vector<CompiledScene>& variants) {
    const auto finePartsOf = [](const Look& it) {
        Parts fine;
        for (const Node& node : it.nodes) {
            for (const Value& value : node.values) {
                if (const auto* parts = std::get_if<Parts>(&value)) {
                    std::ranges::copy_if(*parts, std::back_inserter(fine), &Part::isFine);
                }
            }
        }
        return fine;
    };
    for (const CompiledScene& variant : variants) {
        for (const Part& part : finePartsOf(variant.look)) {
            if (!std::ranges::contains(finePartsOf(look), part)) {
                const QString material = addMaterialLike(look, "cut", {});
                look.find(material)->set("parts", Parts{part});
            }
        }
    }
    return look;
}

std::vector<std::optional<size_t>> drawsHolding(const std::vector<Draw>& pieces, const CompiledScene& variant) {
    const auto sourceOf = [](const Draw& draw) { return draw.cut ? std::optional(draw.cut->source) : std::nullopt; };
    std::multimap<std::optional<size_t>, size_t> bySource;
    for (size_t i = 0; i < variant.draws().size(); ++i) {
        bySource.emplace(sourceOf(variant.draws()[i]), i);
    }
    std::vector<std::optional<size_t>> holders;
    for (const Draw& piece : pieces) {
        const auto holds = [&](const auto& entry) {
            const Cut* cut = variant.draws()[entry.second].cut.get();
            return !cut || cut->sourceTriangles.empty() || piece.cut->sourceTriangles.empty() ||
                   std::ranges::binary_search(cut->sourceTriangles, piece.cut->sourceTriangles.front());
        };
        const auto [first, last] = bySource.equal_range(sourceOf(piece));
        const auto found = std::find_if(first, last, holds);
        holders.push_back(found == last ? std::nullopt : std::optional(found->second));
    }
    return holders;
}

std::vector<const Mesh*> paintedMeshesOf(const CompiledScene& compiled) {
    std::vector<const Mesh*> meshes;
    for (const Draw& draw : compiled.plan->drawsAtRest) {
        if (draw.cut && draw.instance.mesh != draw.cut->instance.mesh) {
            meshes.push_back(draw.instance.mesh.get());
        }
    }
    return meshes;
}

} // namespace

std::vector<size_t> VariantScenes::inOrder() const {
    auto order = std::views::iota(size_t(0), scenes.size()) | std::ranges::to<std::vector>();
    std::ranges::rotate(order, order.begin() + qsizetype(shown));
    return order;
}

std::optional<VariantDraw> VariantScenes::ground() const {
    VariantDraw ground;
    for (const CompiledScene& variant : scenes) {
        ground.push_back(drawsHolding({Draw()}, variant).front());
    }
    return ground == VariantDraw(scenes.size()) ? std::nullopt : std::optional(ground);
}

std::pair<const CompiledScene&, size_t> VariantScenes::firstWith(const VariantDraw& draw) const {
    const std::vector<size_t> order = inOrder();
    const size_t first = *std::ranges::find_if(order, [&](size_t variant) { return draw[variant].has_value(); });
    return {scenes[first], draw[first].value_or(0)};
}

Result<VariantScenes> compileVariants(const ExportRequest& request) {
    const CompiledScene& compiled = request.compiled;
    VariantScenes variants{.names = variantNames(compiled.look), .geometry = compiled};
    variants.shown = size_t(variants.names.indexOf(shownVariantName(compiled.look)));
    // All take their images from one cache, so that each is written once.
    ImageCache& images = *request.images;
    for (const QString& name : variants.names) {
        auto scene = variants.names.size() == 1
                         ? compiled
                         : compileLook(withVariantShown(compiled.look, name), compiled.scene, images);
        if (const auto fit = scene.and_then(&CompiledScene::checkImages); !fit) {
            return failure(name + ": " + fit.error().message);
        }
        variants.scenes.push_back(std::move(*scene));
    }
    const Look cut = cutForAll(variants.shownScene().look, variants.scenes);
    auto geometry = cut.nodes.size() == variants.shownScene().look.nodes.size()
                        ? variants.shownScene()
                        : compileLook(cut, compiled.scene, images);
    return geometry.and_then([&](const CompiledScene& pieces) -> Result<VariantScenes> {
        for (const auto& [name, variant] : std::views::zip(variants.names, variants.scenes)) {
            if (paintedMeshesOf(variant) != paintedMeshesOf(pieces)) {
                return failure(
                    name + ": its paint covers other triangles than another variant's, and an export holds one mesh. "
                           "Paint in the base variant, and give painted materials the same parts in all");
            }
        }
        variants.geometry = pieces;
        variants.drawsOf.resize(pieces.draws().size());
        for (const CompiledScene& variant : variants.scenes) {
            for (const auto& [holders, holder] :
                 std::views::zip(variants.drawsOf, drawsHolding(pieces.draws(), variant))) {
                holders.push_back(holder);
            }
        }
        return variants;
    });
}

std::vector<VariantLight> lightsOfVariants(const VariantScenes& variants, const Camera& camera) {
    std::vector<VariantLight> lights;
    const size_t count = variants.scenes.size();
    for (const size_t variant : variants.inOrder()) {
        for (const Light& light : variants.scenes[variant].lights(camera)) {
            const auto found = std::ranges::find_if(lights, [&](const VariantLight& known) {
                const Light other = shownLight(known, variants.shown);
                return other.name == light.name && other.kind == light.kind &&
                       other.followsCamera == light.followsCamera;
            });
            (found == lights.end() ? lights.emplace_back(count) : *found)[variant] = light;
        }
    }
    return lights;
}

Light shownLight(const VariantLight& light, size_t shown) {
    Light first = std::ranges::find_if(light, [](const auto& it) { return it.has_value(); })->value_or(Light());
    first.intensity = 0;
    return light[shown].value_or(first);
}

} // namespace celsmith
