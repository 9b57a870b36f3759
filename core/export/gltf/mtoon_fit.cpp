#include "core/export/gltf/mtoon_fit.h"

namespace celsmith {
namespace {

void fitTones(const Node& node, glm::vec3 ambient, ModelMaterial& material) {
    MToon& toon = *material.mtoon;
    const glm::vec3 base = material.baseColor;
    glm::vec3 shade(1);
    float threshold = 0.5f;
    float softness = 0;
    if (node.is("ramp")) {
        const Ramp& stops = node.get<Ramp>("stops");
        shade = stops.front().color.linear();
        threshold = float(stops[std::min<size_t>(1, stops.size() - 1)].position);
        material.baseColor *= glm::vec4(stops.back().color.linear(), 1);
    } else {
        shade = node.get<Color>("shade").linear();
        threshold = node.number("threshold");
        softness = node.number("softness");
    }
    // The look's ambient light is part of its shade colour, and no viewer will bring the same.
    toon.shade = base * glm::min(shade + ambient, 1.0f);
    toon.shift = 1 - 2 * (threshold - node.number("push"));
    // A straight blend two thirds as wide is as steep as a smoothstep. Renderers divide by zero at exactly 1.
    toon.toony = std::min(1 - softness * 2 / 3, 0.9995f);
    material.extraMaps = {{"shade", material.baseMap}};
}

void copyMToon(const Node& node, MToon& toon) {
    toon = {node.get<Color>("shade").linear(), node.number("shift"),
            node.number("shift_scale"),        node.number("toony"),
            node.number("even_ambient"),       node.get<Color>("matcap_tint").linear(),
            node.get<Color>("rim").linear(),   node.number("rim_power"),
            node.number("rim_lift"),           node.number("rim_lighting")};
}

void fitHull(const Look& look, const Node& hull, MToon& toon) {
    toon.outlineIsOnScreen = hull.get<QString>("unit") == "pixels";
    toon.outlineWidth =
        hull.number("width") * hull.number("width_scale") / (toon.outlineIsOnScreen ? referenceHeight : 1);
    toon.outlineLighting = hull.number("from_surface");
    toon.outlineColor = glm::mix(hull.get<Color>("color").linear(),
                                 glm::vec3(std::pow(1 - hull.number("darkness"), 2.2f)), toon.outlineLighting);
    // As the imported look wires it.
    if (const auto tints = look.activeSources({hull.id, "color"}); !tints.empty() && tints.front()->is("mix")) {
        toon.outlineColor = tints.front()->get<Color>("a").linear();
        toon.outlineLighting = tints.front()->number("amount");
    }
}

} // namespace

ModelMaterial fitMToon(const CompiledScene& compiled, const CompiledMaterial& shaded) {
    const Look& look = compiled.look;
    ModelMaterial material = *std::ranges::find(compiled.scene->materials, shaded.modelMaterial, &ModelMaterial::name);
    material.alphaMode = shaded.plan.alphaMode;
    material.twoSided = shaded.plan.twoSided;
    material.isUnlit = shaded.plan.isShell;
    const MToon own = std::exchange(material.mtoon, std::nullopt).value_or(MToon());
    const TextureSlot animationMask = material.extraMaps.value("uv_animation");
    if (shaded.lookMaterial.isEmpty()) {
        return material;
    }
    const Node& surface = *look.root(shaded.lookMaterial);
    const QStringList used = look.upstream(surface.id);
    const auto first = [&](const QStringList& types) -> const Node* {
        const auto found = std::ranges::find_if(used, [&](const QString& id) {
            return types.contains(look.find(id)->type->id) && !look.find(id)->bypassed;
        });
        return found == used.end() ? nullptr : look.find(*found);
    };
    const Node* tones = first({"toon_bands", "shade_layers", "exact_tones", "ramp", "mtoon"});
    if (const Node* model = first({"model_color"})) {
        material.baseColor *= glm::vec4(model->get<Color>("tint").linear(), 1);
    } else {
        material.baseColor = {(tones ? *tones : surface).get<Color>("color").linear(), material.baseColor.a};
        material.baseMap = {};
    }
    material.baseColor.a *= surface.number("opacity");
    material.emission *= surface.number("emission");
    material.normalScale *= surface.number("normal_map");
    if (!tones && first({"lit"})) {
        return material;
    }

    MToon& toon = material.mtoon.emplace();
    if (tones && tones->is("mtoon")) {
        copyMToon(*tones, toon);
    } else if (tones) {
        const Ambient ambient = ambientOf(look);
        fitTones(*tones, (ambient.sky + ambient.ground) / 2.0f, material);
    } else {
        toon.shade = material.baseColor;
        material.extraMaps = {{"shade", material.baseMap}};
    }
    if (const Node* rim = first({"rim"})) {
        // Half its strength at the place where the rim begins.
        toon.rim =
            rim->get<Color>("color").linear() * std::min(rim->number("strength") * (1 - rim->number("tint") / 2), 1.0f);
        toon.rimPower = std::log(0.5f) / std::log(std::clamp(1 - rim->number("size"), 0.01f, 0.99f));
    }
    if (const Node* hull = first({"hull"}); hull && !shaded.plan.hullVertex.isEmpty()) {
        fitHull(look, *hull, toon);
    }
    // No node stands for these, so they pass through from the model.
    toon.uvScroll = own.uvScroll;
    toon.uvSpin = own.uvSpin;
    material.extraMaps["uv_animation"] = animationMask;
    const bool blends = material.alphaMode == AlphaMode::Blend;
    toon.writesDepth = blends && shaded.plan.writesDepth;
    toon.queueOffset = !blends            ? 0
                       : toon.writesDepth ? std::max(shaded.plan.queueOffset, 0)
                                          : std::min(shaded.plan.queueOffset, 0);
    return material;
}

} // namespace celsmith
