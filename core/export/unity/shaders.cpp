#include "core/export/unity/shaders.h"

#include "core/compile/mesh_passes.h"
#include "core/export/common/material_names.h"
#include "core/export/common/screen_export.h"

#include <QLocale>
#include <QRegularExpression>

namespace celsmith::unity {
namespace {

QString propertyOf(const Uniform& uniform, float current) {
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
        const double low = std::min(port.sliderRange.x, std::floor(double(current)));
        const double high = current > port.sliderRange.y ? std::ceil(current) : port.sliderRange.y;
        return (port.step == 1 ? "[IntRange] " : "") + named +
               QString("Range(%1, %2)) = %1")
                   .arg(plain(current < port.sliderRange.x ? low : port.sliderRange.x), plain(high));
    }
    }
}

/// `properties`, grouped by node, and `uniforms`.
QMap<QString, QString> declare(const Bindings& bindings, const CompiledScene& compiled) {
    QStringList groups;
    QMap<QString, QString> properties;
    QString values;
    QString textures;
    for (const Uniform& uniform : bindings.uniforms) {
        groups << uniform.group;
        properties[uniform.group] += "        " + propertyOf(uniform, uniform.source.in(compiled).x) + '\n';
        values += QString("            %1 %2;\n").arg(uniform.type() == vec3Type ? "float3" : "float", uniform.name);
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

ShaderWriter writerFor(ShaderStage stage, const Program& program, const Bindings& bindings) {
    return {Host::named("unity"), stage, program, bindings, Printer::hlsl()};
}

/// The function that gives a surface's or a hull's texels. `reads` gains what it reads.
QString pixelFunction(const QString& name, const Program& program, const MaterialPlan& plan, const QStringList& buffers,
                      Reads& reads) {
    ShaderWriter writer = writerFor(ShaderStage::Pixel, program, plan.bindings);
    QString writes;
    for (const QString& buffer : buffers) {
        writes += QString("    result.buffers.%1 = %2;\n")
                      .arg(buffer, writer.print(program.results[contract().buffer(buffer).texel()]));
    }
    writer.set("function", name);
    writer.set("buffer_writes", writes);
    QString code = writer.fill("pixel.hlsl");
    reads += writer.reads();
    return code;
}

/// Gives the code that a material's passes share, and what that reads.
std::pair<QString, Reads> sharedCode(const Package& package, const MaterialPlan& plan, const QStringList& buffers) {
    QString targets;
    for (qsizetype slot = 0; slot < buffers.size(); ++slot) {
        targets += QString("    float4 %1 : SV_Target%2;\n").arg(buffers[slot]).arg(slot);
    }
    Reads reads;
    QString code = package.fromTemplate("shaded.hlsl", {{"targets", targets}});
    code += pixelFunction("shade", plan.surface, plan, buffers, reads);
    if (!plan.hullVertex.isEmpty()) {
        ShaderWriter vertex = writerFor(ShaderStage::Vertex, plan.hullVertex, plan.bindings);
        code += vertex.fill("hull_vertex.hlsl");
        code += pixelFunction("shadeHull", plan.hullPixel, plan, buffers, reads);
        reads += vertex.reads();
    }
    return {Printer::hlsl().printWithCallees(reads.functions) + '\n' + code, reads};
}

QString passesText(const Package& package, const MaterialPlan& plan, bool hasChain) {
    const bool hasHull = !plan.hullVertex.isEmpty();
    QString passes;
    for (const auto& [file, isWanted] : {std::pair("surface_pass.txt", true),
                                         {"hull_pass.txt", hasHull},
                                         {"shadow_pass.txt", plan.castsShadow},
                                         {"depth_passes.txt", plan.alphaMode != AlphaMode::Blend},
                                         {"surface_buffer_pass.txt", hasChain},
                                         {"hull_buffer_pass.txt", hasChain && hasHull}}) {
        passes += isWanted ? package.fromTemplate(file) : QString();
    }
    return passes;
}

QString declareScreenInputs(const ShaderWriter& writer) {
    QString text;
    for (const Sampler& sampler : writer.bindingsRead().samplers) {
        text += QString("Texture2D %1;\n").arg(sampler.name);
    }
    text += writer.functionsRead() + '\n';
    for (const Host::Supply& constant : Host::named("unity").frameConstants) {
        if (writer.reads().names.contains(constant.name)) {
            const Type type = Type::named(constant.type).value_or(floatType);
            text += QString("float4 frame_%1;\n#define %1 %2\n")
                        .arg(constant.name, readFromSlot(type, "frame_" + constant.name));
        }
    }
    return text;
}

} // namespace

QString addSurfaceMaterial(Package& package, const CompiledScene& compiled, size_t draw) {
    const CompiledMaterial& material = compiled.materialOf(draw);
    const MaterialPlan& plan = material.plan;
    const auto [code, reads] = sharedCode(package, plan, compiled.screen().buffers);
    Bindings bindings = plan.bindings.among(reads.names);
    bindings.uniforms.push_back({"draw_id",
                                 "screen_chain",
                                 {.id = "draw_id", .sliderRange = {-1e5, 1e5}},
                                 {glm::vec4(float(compiled.idOf(draw)))}});
    QString defines;
    for (const auto& [name, isOn] : {std::pair("HAS_HULL", !plan.hullVertex.isEmpty()),
                                     {"IS_BACKDROP", plan.isBackdrop},
                                     {"TAKES_SHADOWS", plan.takesShadows && plan.takesOwnShadow}}) {
        defines += isOn ? QString("        #define %1\n").arg(name) : QString();
    }
    const MeshPass surface = passesOf(material, *compiled.plan).front();
    QMap<QString, QString> parts = declare(bindings, compiled);
    parts.insert({{"queue", surface.blends                        ? QString::asprintf("Transparent%+d", surface.order)
                            : plan.alphaMode == AlphaMode::Cutout ? "AlphaTest"
                                                                  : "Geometry"},
                  {"cull", std::array{"Off", "Front", "Back"}[size_t(surface.cull)]},
                  {"z_write", surface.writesDepth ? "On" : "Off"},
                  {"blend", surface.blends ? "One OneMinusSrcAlpha" : "Off"},
                  {"defines", defines},
                  {"code", indented(code, 8)},
                  {"passes", indented(passesText(package, plan, !compiled.screen().passes.empty()), 8)}});
    return package.addMaterial(materialName(material), familyName(material), "surface.shader", parts, bindings);
}

QString addBackgroundMaterial(Package& package, const CompiledScene& compiled) {
    const Bindings& bindings = compiled.plan->backgroundBindings;
    ShaderWriter writer = writerFor(ShaderStage::Background, compiled.plan->background, bindings);
    const QString code = writer.fill("background.hlsl");
    QMap<QString, QString> parts = declare(bindings, compiled);
    parts["code"] = indented(writer.functionsRead() + '\n' + code, 8);
    return package.addMaterial("background", "background", "background.shader", parts, bindings);
}

QString addScreenMaterial(Package& package, const CompiledScene& compiled) {
    QString passes;
    for (const ScreenPassPlan& pass : compiled.screen().passes) {
        ShaderWriter writer = writerFor(ShaderStage::Screen, pass.program, pass.bindings);
        writer.set("body", screenPassBody(writer));
        writer.set("declarations", declareScreenInputs(writer));
        passes += package.fromTemplate("screen_pass.txt",
                                       {{"name", pass.target}, {"code", indented(writer.fill("screen_pass.hlsl"), 4)}});
    }
    const Bindings values{screenUniforms(compiled.screen())};
    QMap<QString, QString> parts = declare(values, compiled);
    parts["passes"] = indented(passes, 8);
    return package.addMaterial("screen", "screen", "screen.shader", parts, values);
}

} // namespace celsmith::unity
