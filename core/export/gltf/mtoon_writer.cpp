#include "core/export/gltf/mtoon_writer.h"

#include "core/export/common/image_files.h"
#include "core/nodes/value_json.h"

#include <glm/gtc/constants.hpp>

namespace celsmith {
namespace {

Json unitColor(glm::vec3 color) {
    return vectorToJson(glm::clamp(color, 0.0f, 1.0f));
}

} // namespace

Json MToonWriter::gltfMaterial(const ModelMaterial& material) {
    const glm::vec4 base = glm::clamp(material.baseColor, 0.0f, 1.0f);
    const float glow = std::max({material.emission.r, material.emission.g, material.emission.b, 1.0f});
    Json json{{"name", material.name},
              {"doubleSided", material.twoSided},
              {"alphaMode", std::array{"OPAQUE", "MASK", "BLEND"}[size_t(material.alphaMode)]},
              {"emissiveFactor", unitColor(material.emission / glow)}};
    if (glow > 1) {
        extend(json, "KHR_materials_emissive_strength", {{"emissiveStrength", glow}});
    }
    Json surface{{"baseColorFactor", {base.r, base.g, base.b, base.a}},
                 {"metallicFactor", std::clamp(material.metallic, 0.0f, 1.0f)},
                 {"roughnessFactor", material.roughness}};
    addMap(surface, "baseColorTexture", material.baseMap);
    if (material.metallicMap.channel == 2 && !material.mtoon) {
        addMap(surface, "metallicRoughnessTexture", material.metallicMap);
    }
    json["pbrMetallicRoughness"] = surface;
    addMap(json, "emissiveTexture", material.emissionMap);
    if (addMap(json, "normalTexture", material.normalMap)) {
        json["normalTexture"]["scale"] = material.normalScale;
    }
    if (material.alphaMode == AlphaMode::Cutout) {
        json["alphaCutoff"] = material.alphaCutoff;
    }
    // MToon's fallback, for viewers that lack it.
    if (material.mtoon || material.isUnlit) {
        extend(json, "KHR_materials_unlit", Json::object());
    }
    if (material.mtoon && !m_file.uses("VRM")) {
        extend(json, "VRMC_materials_mtoon", version1(material));
    }
    return json;
}

Json MToonWriter::version0(const ModelMaterial& material) {
    Json json{
        {"name", material.name}, {"shader", material.mtoon ? "VRM/MToon" : "VRM_USE_GLTFSHADER"}, {"renderQueue", -1}};
    for (const char* key : {"floatProperties", "vectorProperties", "textureProperties", "keywordMap", "tagMap"}) {
        json[key] = Json::object();
    }
    if (!material.mtoon) {
        return json;
    }
    const MToon& toon = *material.mtoon;
    const auto color = [](glm::vec3 linear, float alpha = 1) {
        Json numbers = vectorToJson(glm::pow(linear, glm::vec3(1 / 2.2f)));
        numbers.push_back(alpha);
        return numbers;
    };
    const bool blends = material.alphaMode == AlphaMode::Blend;
    const bool cuts = material.alphaMode == AlphaMode::Cutout;
    const float shift = std::clamp(-toon.shift - (1 - toon.toony), -1.0f, 0.999f);
    const int outline = toon.outlineWidth == 0 ? 0 : toon.outlineIsOnScreen ? 2 : 1;
    json["renderQueue"] = blends ? (toon.writesDepth ? 2501 : 3000) + toon.queueOffset : cuts ? 2450 : 2000;
    json["floatProperties"] = {{"_Cutoff", material.alphaCutoff},
                               {"_BumpScale", material.normalScale},
                               {"_ShadeShift", shift},
                               {"_ShadeToony", std::max((2 * toon.toony - 1 - shift) / (1 - shift), 0.0f)},
                               {"_IndirectLightIntensity", 1 - toon.evenAmbient},
                               {"_RimLightingMix", toon.rimLighting},
                               {"_RimFresnelPower", toon.rimPower},
                               {"_RimLift", toon.rimLift},
                               {"_OutlineWidthMode", outline},
                               {"_OutlineWidth", toon.outlineWidth * (outline == 2 ? 200 : 100)},
                               {"_OutlineColorMode", 1},
                               {"_OutlineLightingMix", toon.outlineLighting},
                               {"_OutlineCullMode", 1},
                               {"_UvAnimScrollX", toon.uvScroll.x},
                               {"_UvAnimScrollY", -toon.uvScroll.y},
                               {"_UvAnimRotation", toon.uvSpin / glm::two_pi<float>()},
                               {"_CullMode", material.twoSided ? 0 : 2},
                               {"_BlendMode", blends ? 2 + int(toon.writesDepth) : int(cuts)},
                               {"_SrcBlend", blends ? 5 : 1},
                               {"_DstBlend", blends ? 10 : 0},
                               {"_ZWrite", int(!blends || toon.writesDepth)}};
    const glm::mat3& uv = material.baseMap.uvTransform;
    json["vectorProperties"] = {{"_Color", color(material.baseColor, material.baseColor.a)},
                                {"_ShadeColor", color(toon.shade)},
                                {"_EmissionColor", color(material.emission)},
                                {"_RimColor", color(toon.rim)},
                                {"_OutlineColor", color(toon.outlineColor)},
                                {"_MainTex", {uv[2].x, 1 - uv[1].y - uv[2].y, uv[0].x, uv[1].y}}};
    const auto& maps = material.extraMaps;
    for (const auto& [key, slot] : {std::pair("_MainTex", material.baseMap),
                                    {"_BumpMap", material.normalMap},
                                    {"_EmissionMap", material.emissionMap},
                                    {"_ShadeTexture", maps["shade"]},
                                    {"_SphereAdd", maps["matcap"]},
                                    {"_RimTexture", maps["rim"]},
                                    {"_UvAnimMaskTexture", maps["uv_animation"]},
                                    {"_OutlineWidthTexture", maps["outline_width"]}}) {
        if (slot.image) {
            json["textureProperties"][key] = texture(slot);
        }
    }
    for (const auto& [keyword, on] : {std::pair("_ALPHABLEND_ON", blends),
                                      {"_ALPHATEST_ON", cuts},
                                      {"_NORMALMAP", bool(material.normalMap.image)},
                                      {"MTOON_OUTLINE_WIDTH_WORLD", outline == 1},
                                      {"MTOON_OUTLINE_WIDTH_SCREEN", outline == 2},
                                      {"MTOON_OUTLINE_COLOR_MIXED", outline > 0}}) {
        if (on) {
            json["keywordMap"][keyword] = true;
        }
    }
    json["tagMap"]["RenderType"] = blends ? "Transparent" : cuts ? "TransparentCutout" : "Opaque";
    return json;
}

Json MToonWriter::version1(const ModelMaterial& material) {
    const MToon& toon = *material.mtoon;
    Json json{{"specVersion", "1.0"},
              {"transparentWithZWrite", toon.writesDepth},
              {"renderQueueOffsetNumber", toon.queueOffset},
              {"shadeColorFactor", unitColor(toon.shade)},
              {"shadingShiftFactor", toon.shift},
              {"shadingToonyFactor", toon.toony},
              {"giEqualizationFactor", toon.evenAmbient},
              {"matcapFactor", unitColor(toon.matcap)},
              {"parametricRimColorFactor", unitColor(toon.rim)},
              {"parametricRimFresnelPowerFactor", toon.rimPower},
              {"parametricRimLiftFactor", toon.rimLift},
              {"rimLightingMixFactor", toon.rimLighting},
              {"outlineWidthMode", toon.outlineWidth == 0   ? "none"
                                   : toon.outlineIsOnScreen ? "screenCoordinates"
                                                            : "worldCoordinates"},
              {"outlineWidthFactor", toon.outlineWidth},
              {"outlineColorFactor", unitColor(toon.outlineColor)},
              {"outlineLightingMixFactor", toon.outlineLighting},
              {"uvAnimationScrollXSpeedFactor", toon.uvScroll.x},
              {"uvAnimationScrollYSpeedFactor", toon.uvScroll.y},
              {"uvAnimationRotationSpeedFactor", toon.uvSpin}};
    addMap(json, "uvAnimationMaskTexture", material.extraMaps["uv_animation"]);
    addMap(json, "shadeMultiplyTexture", material.extraMaps["shade"]);
    addMap(json, "matcapTexture", material.extraMaps["matcap"]);
    addMap(json, "rimMultiplyTexture", material.extraMaps["rim"]);
    addMap(json, "outlineWidthMultiplyTexture", material.extraMaps["outline_width"]);
    if (addMap(json, "shadingShiftTexture", material.extraMaps["shift"])) {
        json["shadingShiftTexture"]["scale"] = toon.shiftScale;
    }
    return json;
}

void MToonWriter::extend(Json& owner, const std::string& name, const Json& extension) {
    owner["extensions"][name] = extension;
    if (!m_file.uses(name)) {
        m_file.json["extensionsUsed"].push_back(name);
    }
}

size_t MToonWriter::append(const char* list, const Json& entry) {
    m_file.json[list].push_back(entry);
    return m_file.json[list].size() - 1;
}

size_t MToonWriter::texture(const TextureSlot& slot) {
    if (!m_images.contains(slot.image)) {
        m_images[slot.image] = append("images", {{"name", slot.image->name},
                                                 {"mimeType", "image/png"},
                                                 {"bufferView", m_file.addView(fileOf(slot.image))}});
    }
    constexpr std::array wraps{10497, 33071, 33648};
    const Json sampler{{"wrapS", wraps[size_t(slot.wrapU)]},
                       {"wrapT", wraps[size_t(slot.wrapV)]},
                       {"magFilter", slot.nearest ? 9728 : 9729},
                       {"minFilter", slot.nearest ? 9986 : 9987}};
    const std::pair key(m_images[slot.image], sampler.dump());
    if (!m_textures.contains(key)) {
        m_textures[key] = append("textures", {{"source", key.first}, {"sampler", append("samplers", sampler)}});
    }
    return m_textures[key];
}

bool MToonWriter::addMap(Json& owner, const char* key, const TextureSlot& slot) {
    if (slot.image) {
        Json info{{"index", texture(slot)}, {"texCoord", slot.uvSet}};
        if (const glm::mat3& uv = slot.uvTransform; uv != glm::mat3(1)) {
            const float turn = std::atan2(-uv[0].y, uv[0].x);
            extend(info, "KHR_texture_transform",
                   {{"offset", {uv[2].x, uv[2].y}},
                    {"rotation", turn},
                    {"scale", {glm::length(uv[0]), uv[1].x * std::sin(turn) + uv[1].y * std::cos(turn)}}});
        }
        owner[key] = info;
    }
    return bool(slot.image);
}

} // namespace celsmith
