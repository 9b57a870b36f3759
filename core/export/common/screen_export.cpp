#include "core/export/common/screen_export.h"

#include "core/nodes/value_json.h"

namespace celsmith {

Json describeScreen(const CompiledScene& compiled, const ScreenPlan& screen, const Camera& camera) {
    Json plan{{"buffers", Json::array()},
              {"passes", Json::array()},
              {"tables", Json::object()},
              {"centre", vectorToJson(compiled.subject().centre())},
              {"radius", compiled.subject().radius()},
              {"focus", vectorToJson(camera.target)}};
    for (const QString& name : screen.buffers) {
        plan["buffers"].push_back({{"name", name}, {"isExact", contract().buffer(name).isExact}});
    }
    for (const ScreenPassPlan& pass : screen.passes) {
        Json reads = Json::array();
        for (const Sampler& sampler : pass.bindings.samplers) {
            reads.push_back(sampler.name);
            if (sampler.table) {
                plan["tables"][sampler.name.toStdString()] = tableNumbers(compiled, sampler);
            }
        }
        plan["passes"].push_back(
            {{"name", pass.target}, {"shrink", pass.shrink}, {"isExact", pass.isExact}, {"reads", reads}});
    }
    return plan;
}

bool readsBaseOrLight(const ScreenPlan& screen) {
    return screen.buffers.contains("base") || screen.buffers.contains("light");
}

std::vector<Uniform> screenUniforms(const ScreenPlan& plan) {
    std::vector<Uniform> uniforms;
    for (const ScreenPassPlan& pass : plan.passes) {
        std::ranges::copy_if(pass.bindings.uniforms, std::back_inserter(uniforms), [&](const Uniform& uniform) {
            return !std::ranges::contains(uniforms, uniform.name, &Uniform::name);
        });
    }
    return uniforms;
}

QString screenPassBody(ShaderWriter& writer) {
    return writer.fill(Template::builtIn("resources/export/screen_pass.txt"));
}

QString listFrameConstants(const Host& host, const QString& form) {
    QString text;
    for (const Host::Supply& constant : host.frameConstants) {
        text += form.arg(constant.name, constant.expression);
    }
    return text;
}

std::vector<float> tableNumbers(const CompiledScene& compiled, const Sampler& table) {
    const std::shared_ptr<const Image> image = table.table(compiled);
    const auto* texels = reinterpret_cast<const float*>(image->pixels.constBits());
    return {texels, texels + 8 * (compiled.draws().size() + 1)};
}

} // namespace celsmith
