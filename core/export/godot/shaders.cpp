#include "core/export/godot/shaders.h"

#include "core/compile/host/shader_writer.h"
#include "core/compile/programs/model_values.h"
#include "core/export/common/screen_export.h"
#include "core/export/godot/kept_values.h"
#include "core/export/godot/surface_codes.h"
#include "core/export/godot/syntax.h"

#include <algorithm>

namespace celsmith::godot {
namespace {

/// With the node's own default, and not the look's value, so that looks share shaders.
QString hintAndDefault(const Port& port) {
    if (const auto* color = std::get_if<Color>(&port.initial)) {
        return QString(" : source_color = vec3(%1)").arg(numbers(linearToSrgb(color->linear())));
    }
    switch (port.type) {
    case PortType::Color:
        return " : source_color = vec3(1.0)";
    case PortType::Vector: {
        const auto* vector = std::get_if<glm::dvec3>(&port.initial);
        return QString(" = vec3(%1)").arg(numbers(vector ? *vector : glm::dvec3(0)));
    }
    case PortType::Switch:
        return " = " + boolean(port.initial == Value(true));
    case PortType::Choice:
        return QString(" : hint_enum(\"%1\") = %2")
            .arg(port.choices.join("\", \""))
            .arg(port.choices.indexOf(std::get<QString>(port.initial)));
    default:
        // A slider cannot be dragged over a range as wide as some are.
        const glm::dvec2 range =
            port.range.y - port.range.x > 1000 ? glm::clamp(port.range, -1000.0, 1000.0) : port.range;
        return QString(" : hint_range(%1, %2, %3) = %4")
            .arg(number(std::min(range.x, port.sliderRange.x)), number(std::max(range.y, port.sliderRange.y)),
                 number(port.step > 0 ? port.step : 0.001), number(std::get<double>(port.initial)));
    }
}

/// Each instance has its own, which runtime/model.gd sets. All materials of a mesh must agree on their places.
const QStringList& instanceUniforms() {
    static const QStringList names{"head_bone_centre", "head_bone_right", "head_bone_up"};
    return names;
}

Printer printerFor(const Bindings& bindings) {
    Printer printer = Printer::glsl();
    for (const Uniform& uniform : bindings.uniforms) {
        if (uniform.port.type == PortType::Color) {
            printer.maybeSrgb << uniform.name;
        }
    }
    for (const Sampler& sampler : bindings.samplers) {
        if (sampler.isColor) {
            printer.maybeSrgb << sampler.name;
        }
    }
    return printer;
}

QString declarations(const Bindings& bindings) {
    QMap<QString, QString> lines;
    QStringList groups;
    const auto add = [&](const QString& group, const QString& line) {
        groups << group;
        lines[group] += line;
    };
    for (const Uniform& uniform : bindings.uniforms) {
        const qsizetype place = instanceUniforms().indexOf(uniform.name);
        const QString help = uniform.port.help.isEmpty() ? QString() : "/** " + uniform.port.help + " */\n";
        add(uniform.group, place >= 0
                               ? QString("instance uniform vec3 %1 : instance_index(%2) = vec3(%3);\n")
                                     .arg(uniform.name)
                                     .arg(place)
                                     .arg(numbers({place == 1, place == 2, 0}))
                               : help + QString("uniform %1 %2%3;\n")
                                            .arg(uniform.type().name(), uniform.name, hintAndDefault(uniform.port)));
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

QString varyingDeclarations(const std::vector<Host::Supply>& varyings) {
    QString text;
    for (const Host::Supply& varying : varyings) {
        text += QString("varying %1 %2;\n").arg(varying.type, varying.name);
    }
    return text.isEmpty() ? text : text + '\n';
}

/// `earlier` is what another stage of the same shader reads.
ShaderFile finish(ShaderWriter& writer, const QString& file, const Bindings& all, const Reads& earlier = {}) {
    const auto reads = [&] { return Reads(earlier) += writer.reads(); };
    writer.setLate("declarations", [&]() -> QString {
        return Printer::glsl().printWithCallees(reads().functions) + declarations(all.among(reads().names));
    });
    ShaderFile made{writer.fill(file)};
    made.bindings = all.among(reads().names);
    made.followsHead = std::erase_if(made.bindings.uniforms,
                                     [](const Uniform& it) { return instanceUniforms().contains(it.name); }) > 0;
    return made;
}

Bindings withFringe(const Bindings& bindings, size_t model, const CompiledScene& compiled) {
    Binder binder(compiled.look, nullptr);
    headUniform(binder, model, "centre");
    headUniform(binder, model, "up");
    Bindings all = bindings;
    std::ranges::copy_if(binder.bindings.uniforms, std::back_inserter(all.uniforms),
                         [&](const Uniform& uniform) { return !bindings.contains(uniform.name); });
    return all;
}

void describePass(ShaderWriter& writer, const Program& program, const MaterialPlan& plan, const MeshPass& pass) {
    static const QStringList cullModes{"cull_disabled", "cull_front", "cull_back"};
    // The engine's own scissor keeps a cutout among the opaque objects, and in their shadows.
    const bool scissors = program.results.contains("cutoff") && !pass.isBehindHair();
    const bool isHull = pass.kind == MeshPass::Kind::Hull;
    const bool overfills = isHull && plan.hullVertex.results.contains("overfill");
    writer.set("cull", cullModes[int(pass.cull)]);
    writer.setIf("is_hull", isHull);
    writer.setIf("marks_hair", pass.stencil == MeshPass::Stencil::Mark);
    writer.setIf("is_behind_hair", pass.isBehindHair());
    writer.setIf("is_through_hair", pass.kind == MeshPass::Kind::ThroughHair);
    writer.setIf("blends", pass.blends);
    writer.setIf("blends_with_depth", pass.blends && pass.writesDepth);
    writer.setIf("scissors", scissors);
    writer.setIf("discards", program.results.contains("is_cut") && (!scissors || overfills));
    writer.setIf("ignores_shadows", !plan.takesShadows || isHull);
    writer.setIf("ignores_own_shadow", !plan.takesOwnShadow && !isHull);
    writer.setIf("casts_no_shadow", !plan.castsShadow && !pass.blends && !isHull);
    writer.setIf("is_backdrop", plan.isBackdrop);
    // The eyes come a little further than the depth before them, which Godot may round differently.
    writer.set("fringe_radii", number(fringeInHeadRadii * (pass.kind == MeshPass::Kind::ThroughHair ? 1.001 : 1)));
}

} // namespace

ShaderFile meshShader(const CompiledMaterial& material, const MeshPass& pass, const CompiledScene& compiled) {
    const MaterialPlan& plan = material.plan;
    const Host& host = Host::named("godot");
    const Program& program = pass.kind == MeshPass::Kind::Hull          ? plan.hullPixel
                             : pass.kind == MeshPass::Kind::FringeDepth ? plan.cutout
                                                                        : plan.surface;
    const Bindings bindings = pass.isBehindHair() ? withFringe(plan.bindings, material.model, compiled) : plan.bindings;
    const bool hasChain = !compiled.screen().passes.empty();
    const bool hasBuffers =
        readsBaseOrLight(compiled.screen()) && (!pass.blends || plan.isBackdrop) && !pass.isBehindHair();
    ShaderWriter writer(host, ShaderStage::Pixel, program, bindings, printerFor(bindings));
    describePass(writer, program, plan, pass);
    writer.setIf("has_buffers", hasBuffers);
    writer.setIf("has_code", hasChain && !pass.blends && !pass.isBehindHair());
    const bool isUnderChain = hasChain && plan.isBackdrop;
    writer.setIf("is_under_chain", isUnderChain);
    writer.setIf("has_soft_shadows",
                 std::ranges::any_of(compiled.lights({}), [](const Light& light) { return light.shadowSoftness > 0; }));
    const bool isHull = pass.kind == MeshPass::Kind::Hull;
    const PaintSteps steps = paintStepsOf(plan, compiled);
    writer.setIf("is_painted", !isHull && steps.count() > 1);
    writer.set("width_steps", QString::number(steps.ofWidth));
    writer.set("media_steps", QString::number(steps.ofMedia));
    keepValuesForLight(writer, program, hasBuffers);
    const QString file = pass.kind == MeshPass::Kind::FringeDepth ? "fringe_depth.gdshader"
                         : isHull && program.sums.empty()         ? "hull.gdshader"
                                                                  : "surface.gdshader";
    // A first printing finds what the pixels need from the vertices.
    writer.set("vertex", {});
    finish(writer, file, bindings);
    const std::vector<Host::Supply> varyings = writer.varyingsRead();

    ShaderWriter vertex(host, ShaderStage::Vertex, isHull ? plan.hullVertex : plan.surfaceVertex, bindings,
                        printerFor(bindings));
    if (isHull || isUnderChain || !varyings.empty() || !plan.surfaceVertex.isEmpty() || pass.isBehindHair() ||
        (!plan.castsShadow && !pass.blends)) {
        describePass(vertex, program, plan, pass);
        vertex.setIf("is_under_chain", isUnderChain);
        vertex.setIf("is_placed", plan.isFlattened || pass.isBehindHair());
        vertex.set("varyings", varyingDeclarations(varyings));
        vertex.handOn(varyings);
        writer.set("vertex", vertex.fill(isHull ? "hull_vertex.txt" : "surface_vertex.txt"));
    }
    return finish(writer, file, bindings, vertex.reads());
}

QString rendererInclude() {
    // Under other names, since a shader may print these two as well.
    const Printer printer{.functions = {{"decodeSrgb", "fromShown"}, {"encodeSrgb", "toShown"}}};
    return fromTemplate("runtime/renderer.gdshaderinc",
                        {{"srgb_functions", printer.printWithCallees({"decodeSrgb", "encodeSrgb"})}});
}

ShaderFile backgroundShader(const CompiledScene& compiled) {
    const ScenePlan& plan = *compiled.plan;
    ShaderWriter writer(Host::named("godot"), ShaderStage::Background, plan.background, plan.backgroundBindings,
                        printerFor(plan.backgroundBindings));
    return finish(writer, "background.gdshader", plan.backgroundBindings);
}

} // namespace celsmith::godot
