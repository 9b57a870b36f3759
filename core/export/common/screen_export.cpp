#include "core/export/common/screen_export.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/compile/functions.h"
#include "core/nodes/value_json.h"

namespace celsmith {

ScreenExport::ScreenExport(const CompiledScene& compiled, const Camera& camera) {
    const std::vector<Light> lights = compiled.lights(camera);
    plan = {{"buffers", std::vector(compiled.screen.buffers.begin(), compiled.screen.buffers.end())},
            {"passes", Json::array()},
            {"tables", Json::object()},
            {"centre", vectorToJson(compiled.scene->bounds.centre())},
            {"radius", compiled.scene->bounds.radius()},
            {"focus", glm::distance(camera.eye, camera.target)},
            {"fringe", compiled.showsThroughHair() ? compiled.fringeDepth() : 0},
            {"toKeyLight", vectorToJson(lights.empty() ? glm::vec3(0) : lights.front().toLight)}};
    for (const ScreenPassPlan& pass : compiled.screen.passes) {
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
                plan["tables"][sampler.name.toStdString()] = tableNumbers(compiled, *sampler.image);
            }
        }
        plan["passes"].push_back(
            {{"name", pass.target}, {"shrink", pass.shrink}, {"isExact", pass.isExact}, {"reads", reads}});

        sources[pass.target] = screenPassSource(pass, defines);
    }
}

QString screenPassBody(const ScreenPassPlan& pass) {
    const QString sum = pass.isSum() ? builtInText("resources/export/screen_sum.glsl") : QString();
    return fillTemplate("    ivec2 pixel = centre;\n" + sum + pass.program.print(Phase::Surface) +
                            "    return {{color}};",
                        pass.program.results);
}

QString screenPassSource(const ScreenPassPlan& pass, const QString& defines) {
    const QString body =
        fillTemplate(builtInText("resources/export/screen_pass.glsl"), {{"body", screenPassBody(pass)}});
    return fillTemplate(body, {{"declarations", functionsCalledBy(body) + '\n' + defines}});
}

std::vector<float> tableNumbers(const CompiledScene& compiled, const Image& table) {
    const auto* texels = reinterpret_cast<const float*>(table.pixels.constBits());
    return {texels, texels + 8 * (compiled.draws.size() + 1)};
}

} // namespace celsmith
