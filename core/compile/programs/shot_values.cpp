#include "core/compile/programs/shot_values.h"

#include "core/compile/compiled_scene.h"

namespace celsmith {
namespace {

/// Values are worked out for no camera, so a light that is fixed to it counts as seen from the front.
Light firstSun(const CompiledScene& compiled) {
    const std::vector<Light> lights = compiled.lights({});
    const auto sun = std::ranges::find(lights, LightKind::Sun, &Light::kind);
    return sun == lights.end() ? Light{.intensity = 0, .toLight = {0, -1, 0}} : *sun;
}

/// At the subject.
glm::vec3 sumOfLight(const CompiledScene& compiled, bool countsLamps) {
    const Ambient ambient = ambientOf(compiled.look);
    glm::vec3 sum = (ambient.sky + ambient.ground) / 2.0f;
    for (const Light& light : compiled.lights({})) {
        if (countsLamps || light.kind == LightKind::Sun) {
            sum += light.color.linear() * light.intensity * falloffAt(light, compiled.subject().centre());
        }
    }
    return glm::min(sum, 1.0f);
}

} // namespace

Term shotValue(ProgramBuilder& builder, const QString& name) {
    using Read = glm::vec3 (*)(const CompiledScene&);
    static const QHash<QString, Read> vectors{
        {"to_sun", [](const CompiledScene& now) { return firstSun(now).toLight; }},
        {"sun_color", [](const CompiledScene& now) { return firstSun(now).color.linear() * firstSun(now).intensity; }},
        {"overall_light", [](const CompiledScene& now) { return sumOfLight(now, true); }},
        {"daylight", [](const CompiledScene& now) { return sumOfLight(now, false); }}};
    if (const Read read = vectors.value(name)) {
        return builder.binder().uniform(
            "rig", {.id = name, .type = PortType::Vector},
            {.read = [read](const CompiledScene& now) { return glm::vec4(read(now), 0); }, .key = name});
    }
    const auto readTime = [](const CompiledScene& now) { return glm::vec4(float(now.look.time)); };
    return name == "scene_time"
               ? builder.binder().uniform("shot", {.id = "time", .range = {0, 1000}, .sliderRange = {0, 60}},
                                          {.read = readTime, .key = name})
               : nullptr;
}

} // namespace celsmith
