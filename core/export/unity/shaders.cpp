#include "core/export/unity/shaders.h"

#include "core/compile/mesh_passes.h"
#include "core/compile/portable/functions.h"
#include "core/export/common/screen_export.h"
#include "core/export/unity/shader_lab.h"

namespace celsmith::unity {
namespace {

ShaderWriter writerFor(ShaderStage stage, const Program& program, const Bindings& bindings) {
    return {Host::named("unity"), stage, program, bindings, Printer::hlsl()};
}

/// The functions that a material's passes share. `reads` gains what they read.
QString sharedCode(const MaterialPlan& plan, Reads& reads) {
    const auto print = [&](ShaderStage stage, const Program& program, const QString& file, const QString& name = {}) {
        ShaderWriter writer = writerFor(stage, program, plan.bindings);
        writer.set("function", name);
        writer.setIf("ignores_own_shadow", !plan.takesOwnShadow);
        QString text = writer.fill(file);
        reads += writer.reads();
        return text;
    };
    QString code = print(ShaderStage::Pixel, plan.surface, "pixel.hlsl", "shade");
    if (!plan.surfaceVertex.isEmpty()) {
        code += print(ShaderStage::Vertex, plan.surfaceVertex, "surface_vertex.hlsl");
    }
    if (!plan.hullVertex.isEmpty()) {
        code += print(ShaderStage::Vertex, plan.hullVertex, "hull_vertex.hlsl");
        code += print(ShaderStage::Pixel, plan.hullPixel, "pixel.hlsl", "shadeHull");
    }
    return code;
}

/// One pass of a material's shader.
struct LabPass {
    QString name;
    QString lightMode;
    QStringList state;
    QString vertex;
    QString fragment;
    QStringList pragmas;
};

std::vector<LabPass> labPasses(const QString& look, const MaterialPlan& plan, const MeshPass& pass) {
    const QString lights = "#include_with_pragmas \"LightKeywords.hlsl\"";
    const QString fog = "#pragma multi_compile_fog";
    const QString normals = "#pragma multi_compile_fragment _ _GBUFFER_NORMALS_OCT";
    const QString cull = QString("Cull ") + std::array{"Off", "Front", "Back"}[size_t(pass.cull)];
    const QStringList shown{cull, pass.writesDepth ? "ZWrite On" : "ZWrite Off",
                            pass.blends ? "Blend One OneMinusSrcAlpha" : "Blend Off"};
    const QString surface = "surfaceVertex";
    if (plan.isBackdrop) {
        return {{"Forward", "UniversalForwardOnly", shown, surface, "groundFragment", {lights, fog}},
                {"Buffers", look + "_Ground", {cull, "ZWrite Off"}, surface, "groundBuffers", {lights, fog}}};
    }
    std::vector<LabPass> passes;
    if (pass.kind == MeshPass::Kind::Hull) {
        // URP draws both of its tags for colour, and both for normals, so the hull takes one of each.
        const QString hull = "hullVertex";
        const QStringList keywords = plan.hullPixel.sums.empty() ? QStringList(fog) : QStringList{lights, fog};
        passes = {{"Hull", "SRPDefaultUnlit", shown, hull, "hullFragment", keywords},
                  {"HullNormals", "DepthNormals", {cull}, hull, "hullNormalFragment", {normals}},
                  {"HullGeometry", look + "_HullGeometry", {cull}, hull, "hullGeometry"},
                  {"HullBuffers", look + "_HullBuffers", {cull}, hull, "hullBuffers"}};
    } else {
        passes = {{"Forward", "UniversalForwardOnly", shown, surface, "surfaceFragment", {lights, fog}},
                  {"DepthOnly", "DepthOnly", {cull, "ColorMask R"}, surface, "depthFragment"},
                  {"DepthNormals", "DepthNormalsOnly", {cull}, surface, "surfaceNormal", {normals}},
                  {"MotionVectors", "MotionVectors", {cull, "ColorMask RG"}, "motionVertex", "motionFragment"},
                  {"Geometry", look + "_Geometry", {cull}, surface, "surfaceGeometry"},
                  {"Buffers", look + "_Buffers", {cull}, surface, "surfaceBuffers", {lights}}};
    }
    // What is blended comes after the screen chain, and is in none of URP's buffers.
    passes.resize(pass.blends ? 1 : passes.size());
    if (pass.kind == MeshPass::Kind::Surface && plan.castsShadow) {
        const QString punctual = "#pragma multi_compile_vertex _ _CASTING_PUNCTUAL_LIGHT_SHADOW";
        passes.push_back(
            {"ShadowCaster", "ShadowCaster", {"Cull Off", "ColorMask 0"}, "shadowVertex", "depthFragment", {punctual}});
    }
    return passes;
}

QString printPass(const Package& package, const LabPass& pass) {
    const auto lines = [](const QStringList& all) { return all.isEmpty() ? "" : indented(all.join('\n') + '\n', 12); };
    return package.fromTemplate("mesh_pass.txt", {{"name", pass.name},
                                                  {"light_mode", pass.lightMode},
                                                  {"state", lines(pass.state)},
                                                  {"vertex", pass.vertex},
                                                  {"fragment", pass.fragment},
                                                  {"pragmas", lines(pass.pragmas)}});
}

Bindings materialBindings(const CompiledScene& compiled, size_t draw, const Reads& reads, int idOwner) {
    Bindings bindings = compiled.materialOf(draw).plan.bindings.among(reads.names);
    for (Uniform& uniform : bindings.uniforms) {
        if (uniform.name == "ambient_sky" || uniform.name == "ambient_ground") {
            // Lights.hlsl chooses between these and the game's.
            uniform.name.prepend("look_");
        } else if (uniform.group == "head_bone" || uniform.name == "light_group" || uniform.name == "model_extent") {
            uniform.group.clear();
        }
    }
    // Draws share a material where no chain tells them apart.
    const double id = compiled.idOf(draw);
    const bool hasOwnId = compiled.screen().buffers.contains("geometry");
    for (const auto& [name, value] :
         {std::pair("draw_id", hasOwnId ? id : std::clamp(id, -1.0, 1.0)), {"id_owner", hasOwnId ? idOwner : -1}}) {
        bindings.uniforms.push_back({.name = name, .port = {.id = name}, .source = {glm::vec4(float(value))}});
    }
    return bindings;
}

/// Ours are in an include that all exports share, so any of someone's own go in the shader that calls them.
QString ownFunctions(const Reads& reads) {
    QString code;
    for (const Function* function : withCallees(reads.functions)) {
        code += shadingFunctions().contains(function->name) ? QString() : Printer::hlsl().print(*function) + '\n';
    }
    return code;
}

} // namespace

ShaderSource surfaceShader(const Package& package, const CompiledScene& compiled, size_t draw, int idOwner) {
    const CompiledMaterial& material = compiled.materialOf(draw);
    const MaterialPlan& plan = material.plan;
    Reads reads;
    const QString code = sharedCode(plan, reads);
    const std::vector<MeshPass> meshPasses = passesOf(material, *compiled.plan);
    QString passes;
    for (const MeshPass& pass : meshPasses | std::views::filter(std::not_fn(&MeshPass::isBehindHair))) {
        for (const LabPass& labPass : labPasses(package.name(), plan, pass)) {
            passes += printPass(package, labPass);
        }
    }
    const MeshPass& surface = meshPasses.front();
    ShaderSource source = shaderDeclaring("surface.shader", materialBindings(compiled, draw, reads, idOwner), compiled);
    source.parts.insert({{"queue", surface.blends ? QString::asprintf("Transparent%+d", surface.order)
                                   : plan.alphaMode == AlphaMode::Cutout ? "AlphaTest"
                                                                         : "Geometry"},
                         {"defines", definesOf({{"HAS_HULL", !plan.hullVertex.isEmpty()},
                                                {"MOVES_VERTICES", !plan.surfaceVertex.isEmpty()},
                                                {"IS_GROUND", plan.isBackdrop},
                                                {"CHAIN_ADDS_FOG", plan.isBackdrop && putsBackGameFog(compiled.look)},
                                                {"TAKES_SHADOWS", plan.takesShadows},
                                                {"IGNORES_OWN_SHADOW", !plan.takesOwnShadow},
                                                {"_SURFACE_TYPE_TRANSPARENT", surface.blends}})},
                         {"code", indented(ownFunctions(reads) + code, 8)},
                         {"passes", passes}});
    return source;
}

ShaderSource backgroundShader(const CompiledScene& compiled) {
    ShaderWriter writer =
        writerFor(ShaderStage::Background, compiled.plan->background, compiled.plan->backgroundBindings);
    const QString code = writer.fill("background.hlsl");
    ShaderSource source = shaderDeclaring("background.shader", writer.bindingsRead(), compiled);
    source.parts["code"] = indented(ownFunctions(writer.reads()) + code, 8);
    return source;
}

ShaderSource screenShader(const Package& package, const CompiledScene& compiled, const ScreenPlan& chain) {
    QString passes;
    Reads reads;
    for (const ScreenPassPlan& pass : chain.passes) {
        ShaderWriter writer = writerFor(ShaderStage::Screen, pass.program, pass.bindings);
        const QString body = screenPassBody(writer);
        reads += writer.reads();
        QString textures;
        for (const Sampler& sampler : writer.bindingsRead().samplers) {
            textures += QString("    Texture2D %1;\n").arg(sampler.name);
        }
        passes += package.fromTemplate("screen_pass.txt",
                                       {{"name", pass.target},
                                        {"is_last", &pass == &chain.passes.back() ? "yes" : ""},
                                        {"reads_fog", writer.reads().functions.contains("gameFogAmount") ? "yes" : ""},
                                        {"textures", textures},
                                        {"body", indented(body, 4)}});
    }
    ShaderSource source = shaderDeclaring("screen.shader", {screenUniforms(chain)}, compiled);
    source.parts["uniforms"] += indented(ownFunctions(reads), 8);
    source.parts.insert({{"defines", definesOf({{"HAS_GEOMETRY", chain.buffers.size() > 1},
                                                {"HAS_LIGHT", readsBaseOrLight(chain)},
                                                {"CHAIN_ADDS_FOG", putsBackGameFog(compiled.look)}})},
                         {"passes", indented(passes, 8)}});
    return source;
}

QMap<QString, QString> includeValues() {
    QString frameSlots;
    for (const Host::Supply& constant : Host::named("unity").frameConstants) {
        const Type type = Type::named(constant.type).value_or(floatType);
        frameSlots += QString("float4 frame_%1;\n#define %1 %2\n")
                          .arg(constant.name, readFromSlot(type, "frame_" + constant.name));
    }
    const QStringList functions = shadingFunctions().keys();
    return {{"frame_slots", frameSlots},
            {"functions", Printer::hlsl().printWithCallees({functions.begin(), functions.end()})}};
}

} // namespace celsmith::unity
