#include "core/export/unreal/rig.h"

#include "core/export/unreal/collection.h"
#include "core/nodes/value_json.h"

namespace celsmith::unreal {
namespace {

Json directionOf(glm::vec3 direction) {
    return vectorToJson(swapped(glm::normalize(direction)));
}

Json placeOf(glm::vec3 metres) {
    return vectorToJson(swapped(metres) * centimetres);
}

} // namespace

Json describeCamera(const Camera& camera, QSize size) {
    const double aspect = double(size.width()) / size.height();
    const glm::mat4 toWorld = camera.toWorld();
    return {{"position", placeOf(camera.eye)},
            {"forward", directionOf(-toWorld[2])},
            {"up", directionOf(toWorld[1])},
            {"horizontal_fov", glm::degrees(2 * std::atan(std::tan(glm::radians(camera.fov) / 2) * aspect))},
            {"aspect", aspect},
            {"ortho_width", camera.orthoHeight * aspect * centimetres}};
}

Json describeLights(const std::vector<Light>& lights) {
    Json json = Json::array();
    for (const Light& light : lights) {
        json.push_back({{"name", light.name},
                        {"kind", std::array{"sun", "point", "spot"}[size_t(light.kind)]},
                        {"color", vectorToJson(light.color.linear())},
                        {"intensity", light.intensity},
                        {"position", placeOf(light.position)},
                        {"forward", directionOf(-light.toLight)},
                        {"range", light.range * centimetres},
                        {"half_angle", glm::degrees(light.halfAngle)},
                        {"softness", light.coneSoftness},
                        {"shadows", light.castsShadow}});
    }
    return json;
}

Json describeShadow(const std::vector<Light>& lights, const Bounds& bounds) {
    // It stands this far off, so that a roof of the level's lies before it too.
    constexpr float metresOff = 100;
    const auto sun =
        std::ranges::find_if(lights, [](const Light& it) { return it.kind == LightKind::Sun && it.castsShadow; });
    if (sun == lights.end()) {
        return nullptr;
    }
    const glm::vec3 upward = std::abs(sun->toLight.y) < 0.9f ? glm::vec3(0, 1, 0) : glm::vec3(1, 0, 0);
    const glm::vec3 right = glm::cross(upward, sun->toLight);
    return {{"position", placeOf(bounds.centre() + sun->toLight * (bounds.radius() + metresOff))},
            {"forward", directionOf(-sun->toLight)},
            {"right", directionOf(right)},
            {"up", directionOf(glm::cross(sun->toLight, right))},
            {"width", 2 * bounds.radius() * centimetres}};
}

Json describePlacement(const glm::mat4& transform) {
    return {{"position", placeOf(transform[3])},
            {"forward", directionOf(transform[0])},
            {"scale", glm::length(glm::vec3(transform[0]))}};
}

Json describeHead(const HeadFrame& head) {
    return {{"head_bone_centre", placeOf(head.toWorld[3])},
            {"head_bone_right", placeOf(head.toWorld[0])},
            {"head_bone_up", placeOf(head.toWorld[1])}};
}

} // namespace celsmith::unreal
