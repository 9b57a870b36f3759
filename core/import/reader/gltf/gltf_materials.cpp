#include "core/import/reader/gltf/gltf_materials.h"

#include "core/base/color.h"
#include "core/import/reader/gltf/mtoon.h"

namespace celsmith {
namespace {

float largestOf(glm::vec3 color) {
    return std::max({color.r, color.g, color.b});
}

/// Gives the base colour a second input, texel by texel where the two maps lie alike. `combine` takes linear colours.
void combineIntoBase(ModelMaterial& material, glm::vec4 factor, const TextureSlot& map, bool isColor,
                     const std::function<glm::vec4(glm::vec4, glm::vec4)>& combine) {
    TextureSlot& base = material.baseMap;
    if (!base.image && !map.image) {
        material.baseColor = combine(material.baseColor, factor);
        return;
    }
    const bool liesAlike = !base.image || (base.uvSet == map.uvSet && base.uvTransform == map.uvTransform);
    const auto decoded = [](glm::vec4 texel) { return glm::vec4(srgbToLinear(texel), texel.a); };
    const auto image =
        combineImages(base.image.get(), liesAlike ? map.image.get() : nullptr, [&](glm::vec4 own, glm::vec4 other) {
            const glm::vec4 combined =
                combine(material.baseColor * decoded(own), factor * (isColor ? decoded(other) : other));
            return glm::vec4(linearToSrgb(combined), combined.a);
        });
    base = base.image ? base : map;
    base.image = image;
    material.baseColor = glm::vec4(1);
}

/// For a colour that glTF keeps outside the base: it takes over as the base nears black.
glm::vec4 whereBlack(glm::vec4 base, glm::vec4 other) {
    return {glm::vec3(base) + glm::vec3(other) * (1 - glm::smoothstep(0.01f, 0.06f, largestOf(base))), base.a};
}

/// The older form, in which a metal has a black diffuse colour.
void readSpecularGlossiness(const Json& source, GltfTextures& textures, ModelMaterial& material) {
    material.baseColor = vectorOf(member(source, "diffuseFactor"), glm::vec4(1));
    material.baseMap = textures.slot(member(source, "diffuseTexture"), true);
    material.metallic = 0;
    material.roughness = 1 - valueOr(source, "glossinessFactor", 1.0f);
    material.metallicMap = material.roughnessMap = {};
    const glm::vec4 specular = vectorOf(member(source, "specularFactor"), glm::vec4(1));
    const TextureSlot map = textures.slot(member(source, "specularGlossinessTexture"), true);
    // A diffuse map that has no specular one beside it holds all the colour there is.
    if (map.image || !material.baseMap.image) {
        static constexpr float nonMetal = 0.04f;
        combineIntoBase(material, specular, map, true, [](glm::vec4 base, glm::vec4 shine) {
            return whereBlack(base, glm::max(shine - nonMetal, 0.0f));
        });
    }
}

void readTransmission(const Json& source, GltfTextures& textures, ModelMaterial& material) {
    const float share = std::min(valueOr(source, "transmissionFactor", 0.0f), 1.0f);
    if (share <= 0) {
        return;
    }
    const TextureSlot map = textures.slot(member(source, "transmissionTexture"), false);
    // A little stays, for the reflections by which clear glass is seen.
    const auto seeThrough = [](glm::vec4 base, glm::vec4 clear) {
        return base * glm::vec4(1, 1, 1, 1 - 0.8f * clear.r);
    };
    if (map.image) {
        combineIntoBase(material, glm::vec4(share), map, false, seeThrough);
    } else {
        material.baseColor = seeThrough(material.baseColor, glm::vec4(share));
    }
    material.alphaMode = AlphaMode::Blend;
    material.isGlass = !map.image && share >= 0.5f;
    // Metal lets no light through, and is glTF's default.
    material.metallic = material.metallicMap.image ? material.metallic : 0;
}

ModelMaterial readCoreMaterial(const Json& source, GltfTextures& textures) {
    const Json& surface = member(source, "pbrMetallicRoughness");
    const auto mode = valueOr<std::string>(source, "alphaMode", "");
    const float strength = valueOr(extensionOf(source, "KHR_materials_emissive_strength"), "emissiveStrength", 1.0f);
    ModelMaterial material{.baseColor = vectorOf(member(surface, "baseColorFactor"), glm::vec4(1)),
                           .emission = vectorOf(member(source, "emissiveFactor"), glm::vec4(0)) * strength,
                           .metallic = valueOr(surface, "metallicFactor", 1.0f),
                           .roughness = std::clamp(valueOr(surface, "roughnessFactor", 1.0f), 0.0f, 1.0f),
                           .normalScale = valueOr(member(source, "normalTexture"), "scale", 1.0f),
                           .occlusionStrength = valueOr(member(source, "occlusionTexture"), "strength", 1.0f),
                           .baseMap = textures.slot(member(surface, "baseColorTexture"), true),
                           .normalMap = textures.slot(member(source, "normalTexture"), false),
                           .emissionMap = textures.slot(member(source, "emissiveTexture"), true),
                           .occlusionMap = textures.slot(member(source, "occlusionTexture"), false),
                           .metallicMap = textures.slot(member(surface, "metallicRoughnessTexture"), false),
                           .alphaMode = mode == "MASK"    ? AlphaMode::Cutout
                                        : mode == "BLEND" ? AlphaMode::Blend
                                                          : AlphaMode::Opaque,
                           .alphaCutoff = valueOr(source, "alphaCutoff", 0.5f),
                           .twoSided = valueOr(source, "doubleSided", false),
                           .usesVertexColor = false};
    material.roughnessMap = material.metallicMap;
    material.roughnessMap.channel = 1;
    material.metallicMap.channel = 2;
    if (source.contains("emissiveTexture") && !material.emissionMap.image) {
        material.emission = glm::vec3(0);
    }
    return material;
}

ModelMaterial readMaterial(const GltfFile& file, size_t index, GltfTextures& textures) {
    const auto itemOf = [&](const Json& list) { return index < list.size() ? list.at(index) : Json(); };
    const Json source = itemOf(member(file.json, "materials"));
    const Json older = itemOf(member(extensionOf(file.json, "VRM"), "materialProperties"));
    const auto shader = valueOr<std::string>(older, "shader", "");
    ModelMaterial material = readCoreMaterial(source, textures);
    if (const Json& glossy = extensionOf(source, "KHR_materials_pbrSpecularGlossiness"); glossy.is_object()) {
        readSpecularGlossiness(glossy, textures, material);
    }
    if (const Json& sheen = extensionOf(source, "KHR_materials_sheen");
        sheen.is_object() && largestOf(material.baseColor) < 0.06f) {
        // Velvet is often black under a coloured sheen, of which about half shows.
        combineIntoBase(material, vectorOf(member(sheen, "sheenColorFactor"), glm::vec4(0)) / 2.0f,
                        textures.slot(member(sheen, "sheenColorTexture"), true), true, whereBlack);
    }
    readTransmission(extensionOf(source, "KHR_materials_transmission"), textures, material);
    if (const Json& newer = extensionOf(source, "VRMC_materials_mtoon"); newer.is_object()) {
        readMToon1(newer, textures, material);
    } else if (shader == "VRM/MToon") {
        readMToon0(older, textures, material);
    }
    material.isUnlit = extensionOf(source, "KHR_materials_unlit").is_object() || shader.starts_with("VRM/Unlit");
    // Neither has a use for glTF's metal, so authors leave it at its default of 1.
    if (material.mtoon || material.isUnlit) {
        material.metallic = 0;
    }
    material.name = valueOr(source, "name", QString());
    return material;
}

} // namespace

std::vector<UvSets> readGltfMaterials(GltfFile& file, const std::vector<size_t>& used, SceneBuilder& builder) {
    GltfTextures textures(file, builder);
    textures.setPrefetching(true);
    for (const size_t index : used) {
        readMaterial(file, index, textures);
    }
    textures.setPrefetching(false);

    std::vector<ModelMaterial>& materials = builder.scene.materials;
    materials.resize(member(file.json, "materials").size() + 1);
    std::vector<UvSets> uvSets(materials.size());
    for (const size_t index : used) {
        const ModelMaterial& material = materials[index] = readMaterial(file, index, textures);
        uvSets[index] = textures.takeUvSets();
        builder.nameMaterial(index, material.name);
    }
    if (file.uses("VRM")) {
        rankMToon0Queues(builder.scene);
    }
    return uvSets;
}

} // namespace celsmith
