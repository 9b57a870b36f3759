#pragma once

#include "core/compile/compiled_scene.h"
#include "core/compile/portable/evaluate.h"

namespace celsmith {

/// A material's surface program, run on the CPU at one point.
class PointShading {
public:
    struct Arrival {
        glm::vec3 toLight;
        glm::vec3 color;
        float sunShadow = 1;
        bool onlyTints = false;
    };

    /// `plan` must outlive it. `variables` are those of `variablesAt`.
    PointShading(const CompiledScene& compiled, const MaterialPlan& plan, QHash<QString, Numbers> variables);

    /// Takes the place of an input's value, such as `model.tint`. False if the program does not read it.
    bool setInput(const QString& input, Numbers value);
    Numbers result(const QString& name, const std::vector<Arrival>& lights = {});

private:
    Numbers valueOf(const Term& term);

    const MaterialPlan& m_plan;
    QHash<QString, Numbers> m_given;
    QHash<QString, Term> m_statements;
    QHash<QString, Numbers> m_worked;
};

} // namespace celsmith
