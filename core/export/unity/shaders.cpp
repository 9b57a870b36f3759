#include "core/export/unity/shaders.h"

#include "core/compile/functions.h"
#include "core/compile/hlsl.h"
#include "core/export/common/screen_export.h"
#include "core/export/common/template_parts.h"

#include <QLocale>
#include <QRegularExpression>

namespace celsmith::unity {
namespace {

QString propertyOf(const Uniform& uniform) {
    const Port& port = uniform.port;
    const QString named = QString("%1 (\"%2\", ").arg(uniform.name, port.label.isEmpty() ? port.id : port.label);
    constexpr int mostEnumNames = 7;
    switch (port.type) {
    case PortType::Color:
        return named + "Color) = (1, 1, 1, 1)";
    case PortType::Vector:
        return named + "Vector) = (0, 0, 0, 0)";
    case PortType::Switch:
        return "[ToggleUI] " + named + "Float) = 0";
    case PortType::Choice: {
        QStringList pairs;
        for (const QString& choice : port.choices) {
            pairs << choice + ", " + number(double(pairs.size()));
        }
        return pairs.size() <= mostEnumNames
                   ? "[Enum(" + pairs.join(", ") + ")] " + named + "Float) = 0"
                   : "[IntRange] " + named + QString("Range(0, %1)) = 0").arg(pairs.size() - 1);
    }
    default: {
        // ShaderLab reads no exponents.
        const auto plain = [](double value) { return QString::number(value, 'f', QLocale::FloatingPointShortest); };
        const double low = std::min(port.sliderRange.x, std::floor(double(uniform.value.x)));
        const double high = uniform.value.x > port.sliderRange.y ? std::ceil(uniform.value.x) : port.sliderRange.y;
        return (port.step == 1 ? "[IntRange] " : "") + named +
               QString("Range(%1, %2)) = %1")
                   .arg(plain(uniform.value.x < port.sliderRange.x ? low : port.sliderRange.x), plain(high));
    }
    }
}

/// `properties`, grouped by node, and `uniforms`.
QMap<QString, QString> declare(const Bindings& bindings) {
    QStringList groups;
    QMap<QString, QString> properties;
    QString values;
    QString textures;
    for (const Uniform& uniform : bindings.uniforms) {
        groups << uniform.group;
        properties[uniform.group] += "        " + propertyOf(uniform) + '\n';
        values +=
            QString("            %1 %2;\n").arg(uniform.shaderType() == "vec3" ? "float3" : "float", uniform.name);
    }
    for (const Sampler& sampler : bindings.samplers) {
        groups << sampler.group;
        properties[sampler.group] +=
            QString("        [NoScaleOffset] %1 (\"%1\", 2D) = \"white\" {}\n").arg(sampler.name);
        textures += QString("        TEXTURE2D(%1); SAMPLER(sampler%1);\n").arg(sampler.name);
    }
    groups.removeDuplicates();
    QString listed;
    for (const QString& group : groups) {
        listed += QString("        [Header(%1)]\n%2").arg(QString(group).replace('_', ' '), properties[group]);
    }
    return {{"properties", listed},
            {"uniforms", "        CBUFFER_START(UnityPerMaterial)\n" + values + "        CBUFFER_END\n" + textures}};
}

QString indented(const QString& code, int depth) {
    static const QRegularExpression lineStart("^(?=.)", QRegularExpression::MultilineOption);
    return QString(code).replace(lineStart, QString(depth, ' '));
}

QMap<QString, QString> partsOf(const Program& program, const CompiledScene& compiled) {
    QMap<QString, QString> parts = templateParts(program, compiled.screen);
    parts["cut"] = "";
    if (parts.contains("cutoff")) {
        parts["cut"] = QString("    clip(%1 - %2);\n").arg(std::exchange(parts["alpha"], "1.0"), parts["cutoff"]);
    }
    if (program.results.contains("overfill")) {
        parts["cut"] += "    clip(-input.overfill);\n";
    }
    for (QString& part : parts) {
        part = toHlsl(part);
    }
    return parts;
}

/// `code` after every function that it calls.
QString withFunctions(const QString& code, int depth) {
    return indented(toHlsl(functionsCalledBy(code)) + '\n' + code, depth);
}

QString queueOf(const MaterialPlan& plan) {
    return plan.alphaMode == AlphaMode::Blend    ? QString::asprintf("Transparent%+d", blendPriority(plan))
           : plan.alphaMode == AlphaMode::Cutout ? "AlphaTest"
                                                 : "Geometry";
}

} // namespace

QString addSurfaceMaterial(Package& package, const CompiledScene& compiled, size_t draw) {
    const CompiledMaterial& material = compiled.materials[compiled.draws[draw].material];
    const MaterialPlan& plan = material.plan;
    Bindings bindings = plan.bindings;
    bindings.uniforms.push_back({"draw_id",
                                 "screen_chain",
                                 {.id = "draw_id", .sliderRange = {-1e5, 1e5}},
                                 glm::vec4(float(compiled.idOf(draw)))});

    QString code = package.fromTemplate("surface.hlsl", partsOf(plan.surface, compiled));
    QString passes = package.fromTemplate("surface_pass.txt");
    if (!plan.hullVertex.isEmpty()) {
        code += package.fromTemplate("hull_vertex.hlsl", partsOf(plan.hullVertex, compiled)) +
                package.fromTemplate("hull_pixel.hlsl", partsOf(plan.hullPixel, compiled));
        passes += package.fromTemplate("hull_pass.txt");
    }
    passes += plan.castsShadow ? package.fromTemplate("shadow_pass.txt") : QString();
    passes += plan.alphaMode != AlphaMode::Blend ? package.fromTemplate("depth_passes.txt") : QString();
    if (!compiled.screen.passes.empty()) {
        passes += package.fromTemplate("surface_buffer_pass.txt") +
                  (plan.hullVertex.isEmpty() ? QString() : package.fromTemplate("hull_buffer_pass.txt"));
    }
    QString defines;
    for (const auto& [name, isOn] : {std::pair("HAS_HULL", !plan.hullVertex.isEmpty()),
                                     {"IS_BACKDROP", plan.isBackdrop},
                                     {"TAKES_SHADOWS", plan.takesShadows}}) {
        defines += isOn ? QString("        #define %1\n").arg(name) : QString();
    }

    QMap<QString, QString> parts = declare(bindings);
    parts.insert(
        {{"queue", queueOf(plan)},
         {"cull", plan.twoSided ? "Off" : "Back"},
         {"z_write", plan.writesDepth ? "On" : "Off"},
         {"blend", plan.alphaMode == AlphaMode::Blend ? "One OneMinusSrcAlpha" : "Off"},
         {"defines", defines},
         {"code", withFunctions(fillTemplate(code, {{"variables", package.fromTemplate("variables.hlsl")}}), 8)},
         {"passes",
          indented(fillTemplate(passes, {{"light_keywords", package.fromTemplate("light_keywords.txt")}}), 8)}});
    return package.addMaterial(materialName(material), familyName(material),
                               package.fromTemplate("surface.shader", parts), bindings);
}

QString addBackgroundMaterial(Package& package, const CompiledScene& compiled) {
    QMap<QString, QString> parts = declare(compiled.backgroundBindings);
    parts["code"] = withFunctions(package.fromTemplate("background.hlsl", partsOf(compiled.background, compiled)), 8);
    return package.addMaterial("background", "background", package.fromTemplate("background.shader", parts),
                               compiled.backgroundBindings);
}

QString addScreenMaterial(Package& package, const CompiledScene& compiled) {
    Bindings values;
    QString passes;
    for (const ScreenPassPlan& pass : compiled.screen.passes) {
        std::ranges::copy_if(pass.bindings.uniforms, std::back_inserter(values.uniforms), [&](const Uniform& it) {
            return !std::ranges::contains(values.uniforms, it.name, &Uniform::name);
        });
        QString code;
        for (const Sampler& sampler : pass.bindings.samplers) {
            code += QString("Texture2D %1;\n").arg(sampler.name);
        }
        passes +=
            package.fromTemplate("screen_pass.txt", {{"name", pass.target},
                                                     {"code", indented(code + toHlsl(screenPassSource(pass, {})), 4)}});
    }
    QMap<QString, QString> parts = declare(values);
    parts["passes"] = indented(passes, 8);
    return package.addMaterial("screen", "screen", package.fromTemplate("screen.shader", parts), values);
}

} // namespace celsmith::unity
