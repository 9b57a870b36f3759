#include "core/export/common/template_parts.h"

#include "core/base/text.h"

namespace celsmith {

QMap<QString, QString> templateParts(const Program& program, const ScreenPlan& screen) {
    QMap<QString, QString> parts{{"position", "view_position"},
                                 {"light", "sum_so_far"},
                                 {"highlight", "vec3(0.0)"},
                                 {"ambient", "vec3(0.0)"},
                                 {"normal", "mesh_normal"},
                                 {"alpha", "1.0"},
                                 {"overfill", "0.0"},
                                 {"base", program.results.value("color")},
                                 {"buffer_normal", screen.bufferNormal(program)},
                                 {"surface", program.print(Phase::Surface)},
                                 {"each_light", program.print(Phase::Light, 8)},
                                 {"resolve", program.print(Phase::Resolve)}};
    parts.insert(program.results);
    return parts;
}

int blendPriority(const MaterialPlan& plan) {
    return plan.isBackdrop                      ? -100
           : plan.alphaMode != AlphaMode::Blend ? 0
                                                : plan.queueOffset - (plan.writesDepth ? 20 : 0);
}

QString familyName(const CompiledMaterial& material) {
    return plainName(material.lookMaterial, material.lookMaterial.isEmpty() ? "imported" : "material");
}

QString materialName(const CompiledMaterial& material) {
    return plainName(familyName(material) + '_' + material.modelMaterial, {});
}

} // namespace celsmith
