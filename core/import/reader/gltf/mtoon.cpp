#include "core/import/reader/gltf/mtoon.h"

#include <glm/gtc/constants.hpp>

#include <set>

namespace celsmith {
namespace {

void addExtraMap(ModelMaterial& material, const QString& name, const TextureSlot& slot) {
    if (slot.image) {
        material.extraMaps[name] = slot;
    }
}

} // namespace

void readMToon1(const Json& source, GltfTextures& textures, ModelMaterial& material) {
    MToon& toon = material.mtoon.emplace();
    toon.shade = vectorOf(member(source, "shadeColorFactor"), glm::vec4(0));
    toon.shift = source.value("shadingShiftFactor", toon.shift);
    toon.shiftScale = valueOr(member(source, "shadingShiftTexture"), "scale", toon.shiftScale);
    toon.toony = source.value("shadingToonyFactor", toon.toony);
    toon.evenAmbient = source.value("giEqualizationFactor", toon.evenAmbient);
    toon.matcap = vectorOf(member(source, "matcapFactor"), glm::vec4(1));
    toon.rim = vectorOf(member(source, "parametricRimColorFactor"), glm::vec4(0));
    toon.rimPower = source.value("parametricRimFresnelPowerFactor", toon.rimPower);
    toon.rimLift = source.value("parametricRimLiftFactor", toon.rimLift);
    toon.rimLighting = source.value("rimLightingMixFactor", toon.rimLighting);
    const std::string outline = source.value("outlineWidthMode", "none");
    toon.outlineWidth = outline == "none" ? 0 : source.value("outlineWidthFactor", 0.0f);
    toon.outlineIsOnScreen = outline == "screenCoordinates";
    toon.outlineColor = vectorOf(member(source, "outlineColorFactor"), glm::vec4(0));
    toon.outlineLighting = source.value("outlineLightingMixFactor", toon.outlineLighting);
    toon.writesDepth = source.value("transparentWithZWrite", false);
    toon.queueOffset = source.value("renderQueueOffsetNumber", 0);
    toon.uvScroll = {source.value("uvAnimationScrollXSpeedFactor", 0.0f),
                     source.value("uvAnimationScrollYSpeedFactor", 0.0f)};
    toon.uvSpin = source.value("uvAnimationRotationSpeedFactor", 0.0f);
    for (const auto& [name, key, isColor] : {std::tuple("shade", "shadeMultiplyTexture", true),
                                             {"shift", "shadingShiftTexture", false},
                                             {"matcap", "matcapTexture", true},
                                             {"rim", "rimMultiplyTexture", true},
                                             {"outline_width", "outlineWidthMultiplyTexture", false},
                                             {"uv_animation", "uvAnimationMaskTexture", false}}) {
        addExtraMap(material, name, textures.slot(member(source, key), isColor));
    }
}

/// By the mapping of three-vrm, but for the shade map and the turn, where UniVRM keeps what the author saw in Unity.
void readMToon0(const Json& source, GltfTextures& textures, ModelMaterial& material) {
    const Json& vectors = member(source, "vectorProperties");
    const Json& keywords = member(source, "keywordMap");
    const auto number = [&](const char* name, float fallback) {
        return valueOr(member(source, "floatProperties"), name, fallback);
    };
    const auto color = [&](const char* name, glm::vec4 fallback) {
        return glm::pow(glm::max(vectorOf(member(vectors, name), fallback), 0.0f), glm::vec4(2.2, 2.2, 2.2, 1));
    };
    const glm::vec4 tiling = vectorOf(member(vectors, "_MainTex"), {0, 0, 1, 1});
    const auto map = [&](const char* name, bool isColor) {
        TextureSlot slot = textures.slot({{"index", member(member(source, "textureProperties"), name)}}, isColor);
        slot.uvTransform = uvTransformOf({tiling.x, 1 - tiling.w - tiling.y}, {tiling.z, tiling.w}, 0);
        return slot;
    };
    material.baseColor = color("_Color", glm::vec4(1));
    material.emission = color("_EmissionColor", glm::vec4(0));
    material.baseMap = map("_MainTex", true);
    material.normalMap = map("_BumpMap", false);
    material.emissionMap = map("_EmissionMap", true);
    material.normalScale = number("_BumpScale", 1);
    material.alphaCutoff = number("_Cutoff", 0.5f);
    material.twoSided = number("_CullMode", 2) == 0;
    material.alphaMode = valueOr(keywords, "_ALPHABLEND_ON", false)  ? AlphaMode::Blend
                         : valueOr(keywords, "_ALPHATEST_ON", false) ? AlphaMode::Cutout
                                                                     : AlphaMode::Opaque;

    MToon& toon = material.mtoon.emplace();
    const float shift = number("_ShadeShift", 0);
    toon.toony = glm::mix(number("_ShadeToony", 0.9f), 1.0f, (1 + shift) / 2);
    toon.shift = -shift - (1 - toon.toony);
    toon.shade = color("_ShadeColor", {0.97, 0.81, 0.86, 1});
    toon.evenAmbient = 1 - number("_IndirectLightIntensity", 0.1f);
    toon.rim = color("_RimColor", glm::vec4(0));
    toon.rimPower = number("_RimFresnelPower", 1);
    toon.rimLift = number("_RimLift", 0);
    toon.rimLighting = number("_RimLightingMix", 0);
    toon.outlineWidth = number("_OutlineWidthMode", 0) == 0 ? 0 : number("_OutlineWidth", 0) / 100;
    toon.outlineIsOnScreen = number("_OutlineWidthMode", 0) == 2;
    // Version 0.x measures the screen as two units high.
    toon.outlineWidth /= toon.outlineIsOnScreen ? 2 : 1;
    toon.outlineColor = color("_OutlineColor", glm::vec4(0));
    toon.outlineLighting = number("_OutlineColorMode", 0) == 1 ? number("_OutlineLightingMix", 1) : 0;
    toon.writesDepth = number("_ZWrite", 0) == 1;
    toon.queueOffset = source.value("renderQueue", 0);
    toon.uvScroll = {number("_UvAnimScrollX", 0), -number("_UvAnimScrollY", 0)};
    toon.uvSpin = number("_UvAnimRotation", 0) * glm::two_pi<float>();
    addExtraMap(material, "shade", material.baseMap);
    for (const auto& [name, key, isColor] : {std::tuple("shade", "_ShadeTexture", true),
                                             {"matcap", "_SphereAdd", true},
                                             {"rim", "_RimTexture", true},
                                             {"outline_width", "_OutlineWidthTexture", false},
                                             {"uv_animation", "_UvAnimMaskTexture", false}}) {
        addExtraMap(material, name, map(key, isColor));
    }
}

void rankMToon0Queues(Scene& scene) {
    std::set<int> queues;
    const auto isRanked = [](const ModelMaterial& it) { return it.mtoon && it.alphaMode == AlphaMode::Blend; };
    for (const ModelMaterial& material : scene.materials | std::views::filter(isRanked)) {
        queues.insert(material.mtoon->queueOffset);
    }
    for (ModelMaterial& material : scene.materials) {
        if (material.mtoon) {
            const auto below = int(std::distance(queues.begin(), queues.find(material.mtoon->queueOffset)));
            material.mtoon->queueOffset = !isRanked(material)           ? 0
                                          : material.mtoon->writesDepth ? below
                                                                        : below + 1 - int(queues.size());
        }
    }
}

} // namespace celsmith
