#include "core/export/unity/stage.h"

#include "core/export/common/game_ids.h"
#include "core/export/common/screen_export.h"
#include "core/nodes/value_json.h"

#include <glm/gtc/quaternion.hpp>

namespace celsmith::unity {
namespace {

/// Unity is left-handed, and our importer gets there by negating X.
Json inUnity(glm::vec3 vector) {
    return vectorToJson(glm::vec3(-vector.x, vector.y, vector.z));
}

Json inUnity(glm::quat turn) {
    return {turn.x, -turn.y, -turn.z, turn.w};
}

/// Ours looks along its -Z, and Unity's along its +Z.
Json rotationOf(const Camera& camera) {
    return inUnity(glm::quat_cast(glm::mat3(camera.toWorld())) * glm::quat(0, 0, 1, 0));
}

Json lightState(const Light& light, const Bounds& subject) {
    // URP's lamps fade with the square of the distance and ours do not. For the game's own materials, the two are
    // matched at the subject.
    const float reach = light.kind == LightKind::Sun
                            ? 1
                            : std::max(glm::distance(light.position, subject.centre()), subject.radius() / 2);
    return {{"position", inUnity(light.position - (light.followsCamera ? subject.centre() : glm::vec3(0)))},
            {"pitch", glm::degrees(std::asin(std::clamp(light.toLight.y, -1.0f, 1.0f)))},
            {"yaw", glm::degrees(std::atan2(light.toLight.x, -light.toLight.z))},
            {"color", vectorToJson(light.color.linear())},
            {"intensity", light.intensity},
            {"matchedDistance", reach},
            {"range", light.range},
            {"spotAngle", 2 * glm::degrees(light.halfAngle)},
            {"coneSoftness", light.coneSoftness},
            {"bands", light.bands},
            {"onlyTints", light.onlyTints},
            {"shinesOn", light.groups},
            {"castsShadow", light.castsShadow},
            {"hasSoftShadow", light.shadowSoftness > 0}};
}

} // namespace

Json describeRig(const VariantScenes& variants, const Camera& camera) {
    const Bounds subject = variants.geometry.subject();
    Json lights = Json::array();
    for (const VariantLight& light : lightsOfVariants(variants, camera)) {
        const Light shown = shownLight(light, variants.shown);
        Light absent = shown;
        absent.intensity = 0;
        Json states;
        for (const std::optional<Light>& state : light) {
            states.push_back(lightState(state.value_or(absent), subject));
        }
        lights.push_back({{"name", shown.name},
                          {"type", std::array{"Directional", "Point", "Spot"}[size_t(shown.kind)]},
                          {"followsCamera", shown.followsCamera},
                          {"states", states}});
    }
    std::vector<float> groundRadii;
    for (const auto& [draw, compiled] : std::views::zip(variants.ground().value_or(VariantDraw()), variants.scenes)) {
        groundRadii.push_back(draw ? float(compiled.draws()[*draw].instance.scale()) : 0);
    }
    return {{"pivot", inUnity(subject.centre())},
            {"cameraRotation", rotationOf(camera)},
            {"lights", lights},
            {"groundRadii", groundRadii}};
}

Json describeCamera(const ExportRequest& request) {
    const Camera& camera = request.camera;
    return {{"position", inUnity(glm::vec3(camera.eye))},
            {"rotation", rotationOf(camera)},
            {"fieldOfView", camera.fov},
            {"orthographicSize", camera.isOrthographic() ? camera.orthoHeight / 2 : 0},
            {"near", request.clipRange().x},
            {"far", request.clipRange().y}};
}

Json describePlacement(const glm::mat4& transform) {
    const Placement placement(transform);
    return {{"position", inUnity(placement.translation)},
            {"rotation", inUnity(placement.rotation)},
            {"scale", vectorToJson(placement.scale)}};
}

Json describeHead(const HeadFrame& head) {
    return {{"bone", head.bone},
            {"right", inUnity(glm::vec3(head.toBone[0]))},
            {"up", inUnity(glm::vec3(head.toBone[1]))},
            {"centre", inUnity(glm::vec3(head.toBone[3]))}};
}

Json describeChain(const CompiledScene& compiled, const ScreenPlan& chain, const Camera& camera) {
    Json plan = describeScreen(compiled, chain, camera);
    const size_t gameId = addGameIds(plan["tables"], compiled);
    // Unity saves lists, and no dictionaries.
    Json tables = Json::array();
    for (const auto& [name, numbers] : plan["tables"].items()) {
        tables.push_back({{"name", name}, {"texels", numbers}});
    }
    return {{"readsGeometry", chain.buffers.size() > 1},
            {"readsLight", readsBaseOrLight(chain)},
            {"gameId", gameId},
            {"passes", plan["passes"]},
            {"tables", tables},
            {"centre", inUnity(compiled.subject().centre())},
            {"focus", inUnity(glm::vec3(camera.target))},
            {"radius", plan["radius"]},
            {"distance", glm::distance(camera.eye, camera.target)}};
}

} // namespace celsmith::unity
