#include "core/shading/rig.h"

namespace celsmith {
namespace {

std::vector<const Node*> lightNodes(const Look& look) {
    const auto rigs = look.activeSources({look.root()->id, "rig"});
    return rigs.empty() ? rigs : look.activeSources({rigs.front()->id, "lights"});
}

Light placeLight(const Node& node, const Bounds& bounds, const Camera& camera) {
    Light light{.name = node.id,
                .kind = node.is("sun")    ? LightKind::Sun
                        : node.is("spot") ? LightKind::Spot
                                          : LightKind::Point,
                .color = node.get<Color>("color"),
                .intensity = node.number("intensity"),
                .castsShadow = node.get<bool>("shadows"),
                .followsCamera = node.get<QString>("fixed_to") == "camera"};
    const glm::mat3 axes = light.followsCamera ? glm::mat3(camera.toWorld()) : glm::mat3(1);
    light.toLight = axes * glm::vec3(directionFrom(node.get<double>("azimuth"), node.get<double>("elevation")));
    if (light.kind != LightKind::Sun) {
        const glm::vec3 offset = axes * glm::vec3(node.get<glm::dvec3>("offset"));
        light.position = bounds.centre() + (offset + light.toLight * node.number("distance")) * bounds.radius();
        light.range = node.number("range") * bounds.radius();
    }
    if (light.kind == LightKind::Spot) {
        light.halfAngle = glm::radians(node.number("angle") / 2);
        light.coneSoftness = node.number("softness");
    }
    return light;
}

} // namespace

std::vector<Light> placeLights(const Look& look, const Bounds& bounds, const Camera& camera) {
    std::vector<Light> lights;
    for (const Node* node : lightNodes(look)) {
        if (!node->is("ambient")) {
            lights.push_back(placeLight(*node, bounds, camera));
        }
    }
    return lights;
}

Ambient ambientOf(const Look& look) {
    Ambient ambient;
    for (const Node* node : lightNodes(look)) {
        if (node->is("ambient")) {
            ambient.sky += node->get<Color>("sky").linear() * node->number("intensity");
            ambient.ground += node->get<Color>("ground").linear() * node->number("intensity");
        }
    }
    return ambient;
}

} // namespace celsmith
