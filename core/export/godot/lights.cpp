#include "core/export/godot/lights.h"

#include "core/base/text.h"
#include "core/export/godot/syntax.h"

namespace celsmith::godot {
namespace {

constexpr unsigned heroLayer = 2;
constexpr unsigned extrasLayer = 4;
/// All others that a game has for itself.
constexpr unsigned setLayers = 0x7ff9;

QString parentOf(const Light& light) {
    return light.followsCamera ? "Camera" : "Rig";
}

unsigned cullMaskOf(unsigned groups) {
    return groups == allLightGroups
               ? 0xffffffff
               : ((groups & HeroGroup) != 0 ? heroLayer : 0) | ((groups & ExtrasGroup) != 0 ? extrasLayer : 0) |
                     ((groups & SetGroup) != 0 ? setLayers : 0);
}

Properties propertiesOf(const Light& light, const CompiledScene& compiled, const Camera& camera) {
    constexpr double leastBlur = 0.1;
    const glm::mat4 toParent = light.followsCamera ? glm::inverse(camera.toWorld()) : glm::mat4(1);
    const glm::vec3 toLight = toParent * glm::vec4(light.toLight, 0);
    const glm::vec3 rotation(-std::asin(std::clamp(toLight.y, -1.0f, 1.0f)), std::atan2(toLight.x, toLight.z), 0);
    const float radius = compiled.bounds().radius();
    Properties properties{{"position", QString("Vector3(%1)").arg(numbers(toParent * glm::vec4(light.position, 1)))},
                          {"rotation", QString("Vector3(%1)").arg(numbers(rotation))},
                          {"light_color", color(light.color.linear())},
                          {"light_energy", number(light.intensity)},
                          {"light_cull_mask", QString::number(cullMaskOf(light.groups))},
                          {"shadow_enabled", boolean(light.castsShadow)}};
    if (light.kind == LightKind::Sun) {
        // The blur's radius is two texels for each unit, and the map's 4096 span the frustum as far as shadows go.
        const double distance = camera.clipRange(compiled.bounds()).y;
        // In a set, the first of four maps ends a little behind what is looked at.
        const double focus = std::min(1.3 * glm::distance(camera.eye, camera.target) / distance, 0.9);
        const bool isInASet = focus < 0.3 && !camera.isOrthographic();
        const double texel = distance * (isInASet ? 2 * focus : 1) * 1.25 / 4096;
        const double blur = std::max(light.shadowSoftness / 4 / texel, leastBlur);
        properties.insert({{"shadow_blur", number(blur)},
                           {"shadow_bias", number(leastBlur / blur)},
                           {"shadow_normal_bias", number(3 + blur)},
                           {"directional_shadow_mode", isInASet ? "2" : "0"},
                           {"directional_shadow_split_1", number(focus)},
                           {"directional_shadow_split_2", number(std::pow(focus, 2.0 / 3))},
                           {"directional_shadow_split_3", number(std::pow(focus, 1.0 / 3))},
                           {"directional_shadow_fade_start", "1.0"},
                           {"directional_shadow_max_distance", number(distance)},
                           {"directional_shadow_pancake_size", number(radius * 2)},
                           {"sky_mode", "1"}});
        return properties;
    }
    // A shader can read nothing else of a lamp, so its style rides on a change of specular too small to see.
    const int style = 2 * light.bands + int(light.onlyTints);
    const QString kind = light.kind == LightKind::Point ? "omni" : "spot";
    properties.insert(
        {{"light_specular", QString::number(0.5 + style / 512.0, 'f', 9)},
         {"shadow_blur", number(std::max(light.shadowSoftness * 60.0, leastBlur))},
         {"shadow_bias", number(light.kind == LightKind::Point ? std::min(radius, light.range) * 0.01 : 0.3)},
         {kind + "_range", number(light.range)},
         {kind + "_attenuation", "0.0"}});
    if (light.kind == LightKind::Spot) {
        properties.insert({{"spot_angle", number(glm::degrees(light.halfAngle))},
                           {"spot_angle_attenuation", number(light.coneSoftness)}});
    }
    return properties;
}

} // namespace

QString lightNodes(const VariantScenes& variants, const Camera& camera) {
    const QStringList types{"DirectionalLight3D", "OmniLight3D", "SpotLight3D"};
    UniqueNames names;
    QString text;
    for (const VariantLight& light : lightsOfVariants(variants, camera)) {
        std::vector<Properties> ofVariants;
        for (const auto& [state, compiled] : std::views::zip(light, variants.scenes)) {
            ofVariants.push_back(state ? propertiesOf(*state, compiled, camera) : Properties{{"light_energy", "0.0"}});
        }
        const Light shown = shownLight(light, variants.shown);
        text += QString("\n[node name=\"%1\" type=\"%2\" parent=\"%3\"]\nvisible = %4\n")
                    .arg(names.take(plainName(shown.name, "light")), types[int(shown.kind)], parentOf(shown),
                         boolean(light[variants.shown].has_value())) +
                propertyLines(ofVariants, variants);
    }
    return text;
}

QString ambientLines(const VariantScenes& variants) {
    std::vector<Properties> ofVariants;
    for (const CompiledScene& compiled : variants.scenes) {
        const Ambient ambient = ambientOf(compiled.look, SetGroup);
        ofVariants.push_back({{"ambient_light_color", color((ambient.sky + ambient.ground) / 2.0f)}});
    }
    return propertyLines(ofVariants, variants);
}

QString pathOfKeyLight(const CompiledScene& compiled) {
    const std::vector<Light> lights = compiled.lights({});
    return lights.empty() ? QString() : parentOf(lights.front()) + '/' + plainName(lights.front().name, "light");
}

unsigned layersOf(LightGroup group, const VariantScenes& variants) {
    const auto choosesGroups = [](const CompiledScene& compiled) {
        return std::ranges::any_of(compiled.lights({}),
                                   [](const Light& light) { return light.groups != allLightGroups; });
    };
    return group != SetGroup && std::ranges::any_of(variants.scenes, choosesGroups) ? cullMaskOf(group) : 0;
}

} // namespace celsmith::godot
