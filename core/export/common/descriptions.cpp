#include "core/export/common/descriptions.h"

#include "core/nodes/value_json.h"

#include <glm/gtc/type_ptr.hpp>

namespace celsmith {

Json describeNumber(float number) {
    return numberToJson(QString::number(number, 'g', 7).toDouble());
}

Json describeVector(glm::vec3 vector) {
    return {describeNumber(vector.x), describeNumber(vector.y), describeNumber(vector.z)};
}

Json describeMatrix(const glm::mat4& matrix) {
    return std::vector(glm::value_ptr(matrix), glm::value_ptr(matrix) + 16);
}

Json describeValue(const Uniform& uniform, const CompiledScene& compiled) {
    const glm::vec3 vector = uniform.source.in(compiled);
    return uniform.type() == vec3Type   ? describeVector(vector)
           : uniform.type() == boolType ? Json(vector.x != 0)
                                        : describeNumber(vector.x);
}

Json describeCamera(const Camera& camera, glm::vec2 clip) {
    return {{"eye", vectorToJson(camera.eye)},
            {"target", vectorToJson(camera.target)},
            {"fov", camera.fov},
            {"ortho", camera.orthoHeight},
            {"clip", {clip.x, clip.y}}};
}

Json describeHead(const HeadFrame& head) {
    return {{"bone", head.bone.isEmpty() ? Json() : Json(head.bone)},
            {"offset", describeMatrix(head.toBone)},
            {"fringe", head.fringeDepth}};
}

Json describeLight(const Light& light) {
    return {{"name", light.name},
            {"kind", int(light.kind)},
            {"intensity", light.intensity},
            {"position", vectorToJson(light.position)},
            {"range", light.range},
            {"halfAngle", light.halfAngle},
            {"softness", light.coneSoftness},
            {"bands", light.bands},
            {"onlyTints", light.onlyTints},
            {"groups", light.groups},
            {"castsShadow", light.castsShadow},
            {"shadowSoftness", light.shadowSoftness},
            {"followsCamera", light.followsCamera}};
}

Json describeAmbient(const Look& look) {
    const Ambient ambient = ambientOf(look, SetGroup);
    return {{"sky", vectorToJson(ambient.sky)}, {"ground", vectorToJson(ambient.ground)}};
}

Json describePass(const MeshPass& pass, const MaterialPlan& plan) {
    return {{"kind", std::array{"surface", "hull", "fringeDepth", "throughHair"}[size_t(pass.kind)]},
            {"order", pass.order},
            {"cull", std::array{"none", "front", "back"}[size_t(pass.cull)]},
            {"blends", pass.blends},
            {"writesDepth", pass.writesDepth},
            {"writesColor", pass.writesColor},
            {"stencil", std::array{"ignore", "clear", "mark", "whereMarked"}[size_t(pass.stencil)]},
            {"isBackdrop", plan.isBackdrop}};
}

} // namespace celsmith
