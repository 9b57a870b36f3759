#include "core/compile/rig.h"

#include "core/compile/portable/evaluate.h"
#include "core/compile/portable/functions.h"

#include <glm/gtc/matrix_transform.hpp>

namespace celsmith {
namespace {

const Node* rigOf(const Look& look) {
    const auto rigs = look.activeSources({look.root()->id, "rig"});
    return rigs.empty() ? nullptr : rigs.front();
}

bool standsInTheWorld(const Node& light) {
    return light.values.contains("stands") && light.get<QString>("stands") == "in_the_world";
}

} // namespace

LampScale lampScale(const Node& lamp, const Bounds& subject) {
    return standsInTheWorld(lamp) ? LampScale() : LampScale{subject.centre(), subject.radius()};
}

Light placeLight(const Look& look, const Node& node, const Bounds& bounds, const Camera& camera) {
    Light light{.name = node.id,
                .kind = node.has(Trait::Sun)         ? LightKind::Sun
                        : node.has(Trait::SpotLight) ? LightKind::Spot
                                                     : LightKind::Point,
                .color = node.get<Color>("color"),
                .intensity = node.number("intensity"),
                .groups = groupsLitBy(node),
                .castsShadow = node.get<bool>("shadows"),
                .shadowSoftness =
                    node.get<bool>("shadows") && node.get<bool>("soft_shadows") ? node.number("shadow_softness") : 0,
                .followsCamera = node.get<QString>("fixed_to") == "camera" && !standsInTheWorld(node),
                .isMuted = node.bypassed};
    const glm::mat3 axes = lightAxes(look, node, camera);
    light.toLight = axes * glm::vec3(directionFrom(node.get<double>("azimuth"), node.get<double>("elevation")));
    if (light.kind != LightKind::Sun) {
        const glm::vec3 offset = axes * glm::vec3(node.get<glm::dvec3>("offset"));
        const auto [origin, unit] = lampScale(node, bounds);
        light.position = origin + (offset + light.toLight * node.number("distance")) * unit;
        light.range = node.number("range") * unit;
        light.bands = int(node.number("bands"));
        light.onlyTints = node.get<bool>("only_tints");
    }
    if (light.kind == LightKind::Spot) {
        light.halfAngle = glm::radians(node.number("angle") / 2);
        light.coneSoftness = node.number("softness");
    }
    return light;
}

float falloffAt(const Light& light, glm::vec3 place) {
    const std::vector arguments{Numbers(glm::distance(light.position, place)), Numbers(light.range)};
    return light.kind == LightKind::Sun ? 1 : float(evaluate(shadingFunction("lampFalloff"), arguments).x);
}

std::vector<Light> placeLightsWithMuted(const Look& look, const Bounds& bounds, const Camera& camera) {
    std::vector<Light> lights;
    for (const Node* node : rigLights(look)) {
        if (!node->has(Trait::AmbientLight)) {
            lights.push_back(placeLight(look, *node, bounds, camera));
        }
    }
    if (!checkLightCount(lights)) {
        std::erase_if(lights, std::mem_fn(&Light::isMuted));
    }
    return lights;
}

std::vector<Light> placeLights(const Look& look, const Bounds& bounds, const Camera& camera) {
    std::vector<Light> lights = placeLightsWithMuted(look, bounds, camera);
    std::erase_if(lights, std::mem_fn(&Light::isMuted));
    return lights;
}

Result<> checkLightCount(const std::vector<Light>& lights) {
    const auto isShadowedPoint = [](const Light& light) { return light.castsShadow && light.kind == LightKind::Point; };
    if (size_t(std::ranges::count_if(lights, isShadowedPoint)) > mostShadowedPointLights) {
        return failure(
            {QString("at most %1 point lights can cast shadows").arg(mostShadowedPointLights), Error::Kind::Limit});
    }
    if (lights.size() > mostLights) {
        return failure(
            {QString("a rig holds at most %1 suns, point lights and spot lights").arg(mostLights), Error::Kind::Limit});
    }
    return {};
}

Ambient ambientOf(const Look& look, LightGroup group) {
    Ambient ambient;
    for (const Node* node : rigLights(look)) {
        if (node->has(Trait::AmbientLight) && !node->bypassed && (groupsLitBy(*node) & group) != 0) {
            ambient.sky += node->get<Color>("sky").linear() * node->number("intensity");
            ambient.ground += node->get<Color>("ground").linear() * node->number("intensity");
        }
    }
    return ambient;
}

std::vector<const Node*> rigLights(const Look& look) {
    std::vector<const Node*> lights;
    for (const Socket& source : rigOf(look) ? look.sources({rigOf(look)->id, "lights"}) : std::vector<Socket>()) {
        lights.push_back(look.find(source.node));
    }
    return lights;
}

glm::mat3 lightAxes(const Look& look, const Node& light, const Camera& camera) {
    if (standsInTheWorld(light)) {
        return glm::identity<glm::mat3>();
    }
    const float turn = rigOf(look) ? glm::radians(rigOf(look)->number("turn")) : 0;
    return light.get<QString>("fixed_to") == "camera" ? camera.toWorld() : glm::rotate(glm::mat4(1), turn, {0, 1, 0});
}

} // namespace celsmith
