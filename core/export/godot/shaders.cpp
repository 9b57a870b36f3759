#include "core/export/godot/shaders.h"

#include "core/base/text.h"
#include "core/compile/functions.h"
#include "core/export/godot/syntax.h"

#include <QRegularExpression>

#include <algorithm>

namespace celsmith::godot {
namespace {

/// What every plan may read, as Godot's `fragment()` or `vertex()` gives it.
std::vector<Statement> variables(const QString& file) {
    static const QRegularExpression declaration(R"(^(\w+) (\w+) = (.*);$)", QRegularExpression::MultilineOption);
    std::vector<Statement> statements;
    for (const auto& match : declaration.globalMatch(fromTemplate(file).remove('\r'))) {
        statements.push_back({match.captured(1), match.captured(2), match.captured(3)});
    }
    return statements;
}

/// `program` with `first` before it, less every statement that `results` do not need.
Program trimmed(Program program, const std::vector<Statement>& first, const QStringList& results) {
    program.statements.insert(program.statements.begin(), first.begin(), first.end());
    return program.trimmed(results);
}

/// The once-a-pixel values that `code` reads.
std::vector<Statement> surfaceValuesIn(const Program& program, const QString& code) {
    const QSet<QString> words = identifiersIn(code);
    std::vector<Statement> values = program.statements;
    std::erase_if(values, [&](const Statement& it) { return it.phase != Phase::Surface || !words.contains(it.name); });
    return values;
}

QString each(const std::vector<Statement>& values, const QString& form) {
    QString text;
    for (const Statement& value : values) {
        text += fillTemplate(form, {{"type", value.type}, {"name", value.name}});
    }
    return text;
}

QString hint(const Uniform& uniform) {
    const Port& port = uniform.port;
    if (port.type == PortType::Number) {
        const double low = std::min<double>(port.sliderRange.x, uniform.value.x);
        const double high = std::max<double>(port.sliderRange.y, uniform.value.x);
        return QString(" : hint_range(%1, %2, %3)")
            .arg(number(low), number(high), number(port.step > 0 ? port.step : 0.001));
    }
    if (port.type == PortType::Choice) {
        return QString(" : hint_enum(\"%1\")").arg(port.choices.join("\", \""));
    }
    return port.type == PortType::Color ? " : source_color" : "";
}

QString declarations(const Bindings& bindings) {
    QMap<QString, QString> lines;
    QStringList groups;
    const auto add = [&](const QString& group, const QString& line) {
        groups << group;
        lines[group] += line;
    };
    for (const Uniform& uniform : bindings.uniforms) {
        const QString help = uniform.port.help.isEmpty() ? QString() : "/** " + uniform.port.help + " */\n";
        add(uniform.group, help + QString("uniform %1 %2%3;\n").arg(uniform.shaderType(), uniform.name, hint(uniform)));
    }
    for (const Sampler& sampler : bindings.samplers) {
        add(sampler.group, QString("uniform sampler2D %1 : %2hint_default_white, filter_%3_mipmap, repeat_%4;\n")
                               .arg(sampler.name, sampler.isColor ? "source_color, " : "",
                                    sampler.nearest ? "nearest" : "linear", sampler.repeats ? "enable" : "disable"));
    }
    groups.removeDuplicates();
    QString text;
    for (const QString& group : groups) {
        text += QString("\ngroup_uniforms %1_settings;\n%2").arg(group, lines[group]);
    }
    return text + (groups.isEmpty() ? "" : "group_uniforms;\n");
}

ShaderFile finish(const QString& file, const QMap<QString, QString>& parts, const Bindings& all) {
    const QString body = fromTemplate(file, parts);
    const Bindings bindings = all.usedBy(identifiersIn(body));
    return {fillTemplate(body, {{"declarations", functionsCalledBy(body) + declarations(bindings)}}), bindings};
}

QString alphaLines(const Program& program) {
    QString lines;
    if (program.results.contains("alpha")) {
        lines += "    ALPHA = " + program.results["alpha"] + ";\n";
    }
    if (program.results.contains("cutoff")) {
        lines += "    ALPHA_SCISSOR_THRESHOLD = " + program.results["cutoff"] + ";\n";
    }
    return lines;
}

/// Tells the passes that show eyes through hair where hair is in front.
QString hairStencil(const CompiledMaterial& material, const CompiledScene& compiled) {
    return material.isHair && compiled.showsThroughHair() ? "\nstencil_mode write, compare_always, 1;" : "";
}

/// `program` trimmed to `results`, and to what the buffers of the screen chain need if there is one.
Program pixelProgram(Program program, const CompiledScene& compiled, QStringList results) {
    if (!compiled.screen.passes.empty()) {
        program.results["buffer_normal"] = compiled.screen.bufferNormal(program);
        results << "base" << "ambient" << "normal" << "buffer_normal";
    }
    return trimmed(program, variables("fragment_variables.txt"), results);
}

/// The parts of a shader that let the buffer cameras see buffers; all empty without a screen chain.
QMap<QString, QString> bufferParts(const Program& program, const MaterialPlan& plan, bool isHull) {
    const auto lines = [](const QString& name) -> QString { return '\n' + fromTemplate(name + ".txt").chopped(1); };
    QMap<QString, QString> parts{
        {"buffers", fromTemplate("buffers.txt")},
        {"to_buffers", lines("to_buffers") + (plan.alphaMode == AlphaMode::Blend ? lines("blend_to_buffers") : "")},
        {"light_before", lines("light_before")},
        {"light_to_buffers", lines("light_to_buffers")}};
    QMap<QString, QString> values{{"geometry_alpha", plan.writesDepth || plan.isBackdrop ? "1.0" : "0.0"},
                                  {"output", isHull ? "ALBEDO" : "EMISSION"},
                                  {"id", isHull ? "-draw_id" : "draw_id"},
                                  {"base", "ALBEDO"},
                                  {"ambient", "vec3(0.0)"}};
    values.insert(program.results);
    for (QString& part : parts) {
        part = program.results.contains("buffer_normal") ? fillTemplate(part, values) : QString();
    }
    return parts;
}

QString cullMode(const MaterialPlan& plan) {
    return plan.twoSided ? "cull_disabled" : "cull_back";
}

Bindings withFringe(const Bindings& bindings, const CompiledScene& compiled, float opacity) {
    Binder binder(nullptr);
    binder.bindings = bindings;
    binder.uniform("head_bone", {.id = "centre", .type = PortType::Vector}, compiled.head[3]);
    binder.value("fringe", {.id = "depth"}, double(compiled.fringeDepth()));
    binder.value("fringe", {.id = "opacity"}, double(opacity));
    return binder.bindings;
}

ShaderFile litShader(const MaterialPlan& plan, const CompiledScene& compiled, const QString& vertex,
                     const QString& stencil) {
    const Program program = pixelProgram(plan.surface, compiled, {"color", "light", "highlight", "alpha", "cutoff"});
    QMap<QString, QString> parts = bufferParts(program, plan, false);
    const QString resolve = program.print(Phase::Resolve) + "    return " + program.results["color"] + ";\n";
    const auto resolveReads = surfaceValuesIn(program, resolve);
    const QString arguments = each(resolveReads, ", {{name}}");
    const QString eachLight =
        program.print(Phase::Light) + "    DIFFUSE_LIGHT = " + program.results.value("light", "sum_so_far") + ";\n" +
        (program.results.contains("highlight") ? "    SPECULAR_LIGHT += " + program.results["highlight"] + ";\n" : "");
    const auto kept = surfaceValuesIn(program, eachLight + arguments + parts["light_to_buffers"]);
    const bool blendsWithDepth = plan.alphaMode == AlphaMode::Blend && plan.writesDepth;
    const QString backdrop =
        plan.isBackdrop ? "    DEPTH = 0.0; // Farthest: behind the outlines of what stands here.\n" : "";
    parts.insert({{"modes", cullMode(plan) + (plan.takesShadows ? "" : ", shadows_disabled") +
                                (blendsWithDepth ? ", depth_draw_always" : "")},
                  {"resolve_parameters", each(resolveReads, ", {{type}} {{name}}")},
                  {"resolve", resolve},
                  {"vertex", vertex},
                  {"stencil", stencil},
                  {"resolve_arguments", arguments},
                  {"varyings", each(kept, "varying {{type}} kept_{{name}};\n")},
                  {"surface", program.print(Phase::Surface) + alphaLines(program) + backdrop +
                                  each(kept, "    kept_{{name}} = {{name}};\n")},
                  {"each_light", each(kept, "    {{type}} {{name}} = kept_{{name}};\n") + eachLight}});
    return finish("surface.gdshader", parts, plan.bindings);
}

} // namespace

ShaderFile surfaceShader(const CompiledMaterial& material, const CompiledScene& compiled) {
    const MaterialPlan& plan = material.plan;
    const bool hidesShadow = !plan.castsShadow && plan.alphaMode != AlphaMode::Blend;
    return litShader(plan, compiled, hidesShadow ? '\n' + fromTemplate("shadowless_vertex.txt") : QString(),
                     hairStencil(material, compiled));
}

ShaderFile fringeDepthShader(const MaterialPlan& plan, const CompiledScene& compiled) {
    return finish("fringe_depth.gdshader",
                  {{"modes", cullMode(plan)}, {"vertex", fromTemplate("fringe_vertex.txt", {{"lead", "1.0"}})}},
                  withFringe({}, compiled, 0));
}

ShaderFile throughHairShader(const MaterialPlan& plan, const CompiledScene& compiled) {
    MaterialPlan overlay = plan;
    overlay.bindings = withFringe(plan.bindings, compiled, plan.throughOpacity);
    overlay.surface.results["alpha"] = "fringe_opacity * " + plan.surface.results.value("alpha", "1.0");
    overlay.surface.results.remove("cutoff");
    overlay.alphaMode = AlphaMode::Blend;
    overlay.twoSided = overlay.writesDepth = false;
    // A little further than the depth pass, which Godot may round differently.
    return litShader(overlay, compiled, fromTemplate("fringe_vertex.txt", {{"lead", "1.001"}}),
                     "\nstencil_mode read, compare_equal, 1;");
}

ShaderFile hullShader(const CompiledMaterial& material, const CompiledScene& compiled) {
    const MaterialPlan& plan = material.plan;
    const Program vertex = trimmed(plan.hullVertex, variables("vertex_variables.txt"), {"position", "overfill"});
    const Program pixel = pixelProgram(plan.hullPixel, compiled, {"color", "alpha", "cutoff"});
    QMap<QString, QString> parts = bufferParts(pixel, plan, true);
    const bool cutsOverfill = vertex.results.contains("overfill");
    const auto forOverfill = [&](const QString& code) {
        return cutsOverfill ? fillTemplate(code, vertex.results) : "";
    };
    parts.insert({{"varyings", forOverfill("varying float v_overfill;\n")},
                  {"vertex", vertex.print(Phase::Surface) + forOverfill("    v_overfill = {{overfill}};\n")},
                  {"position", vertex.results["position"]},
                  {"stencil", hairStencil(material, compiled)},
                  {"surface", forOverfill("    if (v_overfill > 0.0) {\n        discard;\n    }\n") +
                                  pixel.print(Phase::Surface) + alphaLines(pixel)},
                  {"color", pixel.results["color"]}});
    return finish("hull.gdshader", parts, plan.bindings);
}

ShaderFile backgroundShader(const CompiledScene& compiled) {
    return finish(
        "background.gdshader",
        {{"surface", compiled.background.print(Phase::Surface)}, {"color", compiled.background.results["color"]}},
        compiled.backgroundBindings);
}

} // namespace celsmith::godot
