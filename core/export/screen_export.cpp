#include "core/export/screen_export.h"

#include "core/files.h"
#include "core/look/value_json.h"
#include "core/shading/functions.h"
#include "core/text.h"

namespace celsmith {

ScreenExport::ScreenExport(const Stage& stage, const Camera& camera) {
    const std::vector<Light> lights = stage.lights(camera);
    plan = {{"buffers", std::vector(stage.screen.buffers.begin(), stage.screen.buffers.end())},
            {"passes", Json::array()},
            {"tables", Json::object()},
            {"centre", vectorToJson(stage.scene->bounds.centre())},
            {"radius", stage.scene->bounds.radius()},
            {"focus", glm::distance(camera.eye, camera.target)},
            {"fringe", stage.showsThroughHair() ? stage.fringeDepth() : 0},
            {"toKeyLight", vectorToJson(lights.empty() ? glm::vec3(0) : lights.front().toLight)}};
    for (const ScreenPassPlan& pass : stage.screen.passes) {
        QString defines;
        for (const Uniform& uniform : pass.bindings.uniforms) {
            const auto slot = size_t(std::ranges::find(values, uniform.name, &Uniform::name) - values.begin());
            if (slot == values.size()) {
                values.push_back(uniform);
            }
            defines += uniform.definedAs(QString("values[%1]").arg(slot));
        }
        Json reads = Json::array();
        for (const Sampler& sampler : pass.bindings.samplers) {
            reads.push_back(sampler.name);
            if (sampler.image) {
                const auto* texels = reinterpret_cast<const float*>(sampler.image->pixels.constBits());
                plan["tables"][sampler.name.toStdString()] = std::vector(texels, texels + 8 * (stage.draws.size() + 1));
            }
        }
        plan["passes"].push_back(
            {{"name", pass.target}, {"shrink", pass.shrink}, {"isExact", pass.isExact}, {"reads", reads}});

        QMap<QString, QString> parts = pass.program.results;
        parts["sum"] =
            !pass.isSum()
                ? ""
                : fillTemplate(
                      "    vec4 sum = vec4(0.0);\n    int reach = {{reach}};\n    for (int i = -reach; i <= reach; "
                      "++i) {\n"
                      "        pixel = centre + {{axis}} * i;\n        sum += {{term}};\n    }\n    pixel = centre;\n",
                      parts);
        parts["surface"] = pass.program.print(Phase::Surface);
        const QString body = fillTemplate(builtInText("resources/export/screen_pass.glsl"), parts);
        sources[pass.target] = fillTemplate(body, {{"declarations", functionsCalledBy(body) + '\n' + defines}});
    }
}

bool needsDrawIds(const Stage& stage) {
    return stage.screen.buffers.contains("geometry");
}

} // namespace celsmith
