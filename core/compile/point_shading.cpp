#include "core/compile/point_shading.h"

#include "core/scene/pick.h"

namespace celsmith {
namespace {

Numbers texelOfSampler(const Sampler& sampler, glm::vec2 uv) {
    constexpr float beforeEdge = 0.99999f;
    const QColor texel = texelAt({sampler.image}, sampler.repeats ? uv : glm::clamp(uv, 0.0f, beforeEdge));
    const glm::vec3 stored(texel.redF(), texel.greenF(), texel.blueF());
    return {sampler.isColor ? Color::fromRgb(texel.rgb()).linear() : stored, texel.alphaF()};
}

} // namespace

PointShading::PointShading(const CompiledScene& compiled, const MaterialPlan& plan, QHash<QString, Numbers> variables)
    : m_plan(plan), m_given(std::move(variables)) {
    for (const Uniform& uniform : plan.bindings.uniforms) {
        m_given[uniform.name] = uniform.source.in(compiled);
    }
    for (size_t i = 0; i < plan.bindings.samplers.size(); ++i) {
        m_given[plan.bindings.samplers[i].name] = Numbers(double(i));
    }
    for (const auto& [name, value] : plan.surface.statements) {
        m_statements[name] = value;
    }
}

bool PointShading::setInput(const QString& input, Numbers value) {
    const auto& uniforms = m_plan.bindings.uniforms;
    const auto found = std::ranges::find(uniforms, input, [](const Uniform& it) { return it.source.key; });
    if (found != uniforms.end()) {
        m_given[found->name] = value;
    }
    return found != uniforms.end();
}

Numbers PointShading::result(const QString& name, const std::vector<Arrival>& lights) {
    const Program& program = m_plan.surface;
    m_worked.clear();
    for (const Program::Sum& sum : lights.empty() ? std::span<const Program::Sum>() : program.sums) {
        const Numbers start = valueOf(sum.start);
        m_given[sum.name] = start;
    }
    for (const Arrival& light : lights) {
        m_given.insert({{"to_light", {light.toLight, 0}},
                        {"light_color", {light.color, 0}},
                        {"sun_shadow", Numbers(light.sunShadow)},
                        {"only_tints", Numbers(light.onlyTints ? 1 : 0)}});
        for (const Program::Sum& sum : program.sums) {
            const Numbers next = valueOf(sum.next);
            m_given[sum.name] = next;
        }
        m_worked.removeIf([this](const auto& entry) { return m_statements[entry.key()]->phase != Phase::Surface; });
    }
    return valueOf(program.results[name]);
}

Numbers PointShading::valueOf(const Term& term) {
    const auto named = [this](const QString& name) {
        if (m_statements.contains(name) && !m_worked.contains(name)) {
            const Numbers worked = valueOf(m_statements[name]);
            m_worked[name] = worked;
        }
        return m_worked.value(name, m_given.value(name, Numbers(0)));
    };
    return evaluate(term, {named, [this](const QString&, const std::vector<Numbers>& operands) {
                               return texelOfSampler(m_plan.bindings.samplers[size_t(operands[0].x)], operands[1]);
                           }});
}

} // namespace celsmith
