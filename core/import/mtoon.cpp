#include "core/import/mtoon.h"

#include <glm/gtc/type_ptr.hpp>

#include <set>

namespace celsmith {
namespace {

/// The value at a path such as `/a/b`, or `fallback`.
template <typename T>
T at(const Json& json, const std::string& path, const T& fallback) {
    return json.is_object() ? json.value(Json::json_pointer(path), fallback) : fallback;
}

glm::vec4 vectorAt(const Json& json, const std::string& path, glm::vec4 vector) {
    const auto numbers = at(json, path, std::vector<float>());
    std::copy_n(numbers.begin(), std::min<size_t>(numbers.size(), 4), glm::value_ptr(vector));
    return vector;
}

glm::mat3 uvTransform(glm::vec2 offset, glm::vec2 scale, float turn) {
    return {std::cos(turn) * scale.x,
            -std::sin(turn) * scale.x,
            0,
            std::sin(turn) * scale.y,
            std::cos(turn) * scale.y,
            0,
            offset.x,
            offset.y,
            1};
}

class MToonReader {
public:
    MToonReader(const Json& file, const ImageFinder& find) : m_file(file), m_find(find) {}

    void readVersion1(const Json& source, ModelMaterial& material) const {
        MToon& toon = material.mtoon.emplace();
        toon.shade = vectorAt(source, "/shadeColorFactor", glm::vec4(0));
        toon.shift = source.value("shadingShiftFactor", toon.shift);
        toon.shiftScale = at(source, "/shadingShiftTexture/scale", toon.shiftScale);
        toon.toony = source.value("shadingToonyFactor", toon.toony);
        toon.evenAmbient = source.value("giEqualizationFactor", toon.evenAmbient);
        toon.matcap = vectorAt(source, "/matcapFactor", glm::vec4(1));
        toon.rim = vectorAt(source, "/parametricRimColorFactor", glm::vec4(0));
        toon.rimPower = source.value("parametricRimFresnelPowerFactor", toon.rimPower);
        toon.rimLift = source.value("parametricRimLiftFactor", toon.rimLift);
        toon.rimLighting = source.value("rimLightingMixFactor", toon.rimLighting);
        const std::string outline = source.value("outlineWidthMode", "none");
        toon.outlineWidth = outline == "none" ? 0 : source.value("outlineWidthFactor", 0.0f);
        toon.outlineIsOnScreen = outline == "screenCoordinates";
        toon.outlineColor = vectorAt(source, "/outlineColorFactor", glm::vec4(0));
        toon.outlineLighting = source.value("outlineLightingMixFactor", toon.outlineLighting);
        toon.writesDepth = source.value("transparentWithZWrite", false);
        toon.queueOffset = source.value("renderQueueOffsetNumber", 0);
        for (const auto& [name, key] : {std::pair("shade", "shadeMultiplyTexture"),
                                        {"shift", "shadingShiftTexture"},
                                        {"matcap", "matcapTexture"},
                                        {"rim", "rimMultiplyTexture"},
                                        {"outline_width", "outlineWidthMultiplyTexture"}}) {
            const Json info = source.value(key, Json::object());
            const Json moved = at(info, "/extensions/KHR_texture_transform", Json::object());
            TextureSlot found = slot(info.value("index", -1), uvTransform(vectorAt(moved, "/offset", glm::vec4(0)),
                                                                          vectorAt(moved, "/scale", glm::vec4(1)),
                                                                          moved.value("rotation", 0.0f)));
            found.uvSet = moved.value("texCoord", info.value("texCoord", 0)) == 1 ? 1 : 0;
            if (found.image) {
                material.extraMaps[name] = found;
            }
        }
    }

    /// By the mapping of three-vrm, where it and UniVRM differ.
    void readVersion0(const Json& source, ModelMaterial& material) const {
        const auto number = [&](const std::string& name, float fallback) {
            return at(source, "/floatProperties/" + name, fallback);
        };
        const auto color = [&](const std::string& name, glm::vec4 fallback) {
            return glm::pow(glm::max(vectorAt(source, "/vectorProperties/" + name, fallback), 0.0f),
                            glm::vec4(2.2, 2.2, 2.2, 1));
        };
        const glm::vec4 tiling = vectorAt(source, "/vectorProperties/_MainTex", {0, 0, 1, 1});
        const auto map = [&](const std::string& name) {
            return slot(at(source, "/textureProperties/" + name, -1),
                        uvTransform({tiling.x, 1 - tiling.w - tiling.y}, {tiling.z, tiling.w}, 0));
        };
        material.baseColor = color("_Color", glm::vec4(1));
        material.emission = color("_EmissionColor", glm::vec4(0));
        material.baseMap = map("_MainTex");
        material.normalMap = map("_BumpMap");
        material.emissionMap = map("_EmissionMap");
        material.normalScale = number("_BumpScale", 1);
        material.alphaCutoff = number("_Cutoff", 0.5f);
        material.twoSided = number("_CullMode", 2) == 0;
        material.alphaMode = at(source, "/keywordMap/_ALPHABLEND_ON", false)  ? AlphaMode::Blend
                             : at(source, "/keywordMap/_ALPHATEST_ON", false) ? AlphaMode::Cutout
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
        for (const auto& [name, key] : {std::pair("shade", "_ShadeTexture"),
                                        {"matcap", "_SphereAdd"},
                                        {"rim", "_RimTexture"},
                                        {"outline_width", "_OutlineWidthTexture"}}) {
            if (const TextureSlot found = map(key); found.image) {
                material.extraMaps[name] = found;
            }
        }
    }

private:
    TextureSlot slot(int index, const glm::mat3& transform) const {
        if (index < 0) {
            return {};
        }
        const Json& texture = m_file.at("textures").at(size_t(index));
        const Json sampler =
            at(m_file, "/samplers/" + std::to_string(texture.value("sampler", 1 << 30)), Json::object());
        const auto wrap = [&](const char* key) {
            const int mode = sampler.value(key, 10497);
            return mode == 33071 ? Wrap::Clamp : mode == 33648 ? Wrap::Mirror : Wrap::Repeat;
        };
        return {m_find(texture.at("source").get<size_t>()), 0, transform, wrap("wrapS"), wrap("wrapT"),
                sampler.value("magFilter", 0) == 9728};
    }

    const Json& m_file;
    const ImageFinder& m_find;
};

/// Unity's queue numbers become their rank among those of the blended materials.
void rankQueues(Scene& scene) {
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

bool scrolls(const Json& numbers) {
    const auto items = numbers.items();
    return std::any_of(items.begin(), items.end(), [](const auto& item) {
        return QString::fromStdString(item.key()).contains("uvAnim", Qt::CaseInsensitive) && item.value().is_number() &&
               item.value() != 0;
    });
}

} // namespace

void importMToon(const GltfFile& file, const ImageFinder& find, Scene& scene) {
    const MToonReader reader(file.json, find);
    for (size_t i = 0; i < scene.materials.size(); ++i) {
        ModelMaterial& material = scene.materials[i];
        const Json extensions = at(file.json, "/materials/" + std::to_string(i) + "/extensions", Json::object());
        const Json newer = extensions.value("VRMC_materials_mtoon", Json());
        const Json older = at(file.json, "/extensions/VRM/materialProperties/" + std::to_string(i), Json::object());
        if (material.name.isEmpty()) {
            continue;
        }
        if (newer.is_object()) {
            reader.readVersion1(newer, material);
        } else if (older.value("shader", "") == "VRM/MToon") {
            reader.readVersion0(older, material);
        }
        material.isUnlit =
            extensions.contains("KHR_materials_unlit") || older.value("shader", "").starts_with("VRM/Unlit");
        material.usesVertexColor &= !material.mtoon;
        if (scrolls(newer) || scrolls(older.value("floatProperties", Json()))) {
            scene.notes << QString("the UV animation of material \"%1\" is not shown").arg(material.name);
        }
    }
    if (file.uses("VRM")) {
        rankQueues(scene);
    }
}

} // namespace celsmith
