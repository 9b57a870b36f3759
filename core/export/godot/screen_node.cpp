#include "core/export/godot/screen_node.h"

#include "core/export/common/screen_export.h"
#include "core/export/godot/chain_shaders.h"
#include "core/export/godot/syntax.h"

namespace celsmith::godot {
namespace {

/// Variants whose chains differ only in values share a folder.
class ChainFolders {
public:
    QString of(const QMap<QString, QByteArray>& files, Export& made) {
        if (!m_known.contains(files)) {
            m_known << files;
        }
        const qsizetype index = m_known.indexOf(files);
        QString folder = index == 0 ? "chain/" : QString("chain_%1/").arg(index + 1);
        for (const auto& [name, bytes] : files.asKeyValueRange()) {
            made.files[folder + name] = bytes;
        }
        return folder;
    }

private:
    QList<QMap<QString, QByteArray>> m_known;
};

Properties chainOf(const CompiledScene& compiled, const Camera& camera, ChainFolders& folders, Resources& resources,
                   Export& made, Links& links) {
    if (compiled.screen().passes.empty()) {
        return {{"plan", "null"}};
    }
    const Host& host = Host::named("godot");
    const ScreenPlan screen = planScreenInGame(compiled.look);
    const Bindings& sky = compiled.plan->backgroundBindings;
    std::vector<Uniform> uniforms = screenUniforms(screen);
    std::ranges::copy_if(sky.uniforms, std::back_inserter(uniforms),
                         [&](const Uniform& it) { return !std::ranges::contains(uniforms, it.name, &Uniform::name); });
    ValueLayout layout;
    for (const Host::Supply& constant : host.frameConstants) {
        layout.names << constant.name;
        layout.types << Type::named(constant.type).value_or(floatType);
    }
    QStringList values;
    for (const Uniform& uniform : uniforms) {
        layout.names << uniform.name;
        layout.types << uniform.type();
        values << string(uniform.name) + ": " + resourceValue(uniform, compiled);
    }
    const SurfaceCodes codes(compiled, screen);
    const QMap<QString, QString> passes = chainShaders(compiled, screen, codes, layout);
    Json plan = describeScreen(compiled, screen, camera);
    plan["tables"] = codes.tables();
    plan["drawsGeometry"] = drawsGeometry(compiled.look, screen);
    plan["distance"] = glm::distance(camera.eye, camera.target);
    QStringList textures;
    for (const Sampler& sampler : sky.samplers) {
        textures << string(sampler.name) + ": " + resources.linkToTexture(stageName, sampler, links, {});
    }
    plan["layout"] = std::vector(layout.names.begin(), layout.names.end());
    QMap<QString, QByteArray> files{{"plan.json", printJson(plan)}};
    for (const auto& [name, source] : passes.asKeyValueRange()) {
        files[name + ".gdshaderinc"] = source.toUtf8();
    }
    const QString folder = folders.of(files, made);
    QStringList sources;
    for (const QString& name : passes.keys()) {
        sources << string(name) + ": " + links.to("ShaderInclude", folder + name + ".gdshaderinc");
    }
    return {{"plan", links.to("JSON", folder + "plan.json")},
            {"sources", "{\n" + sources.join(",\n") + "\n}"},
            {"sky_textures", '{' + textures.join(", ") + '}'},
            {"values", "{\n" + values.join(",\n") + "\n}"}};
}

} // namespace

void addScreen(const VariantScenes& variants, const Camera& camera, Resources& resources, Export& made) {
    if (std::ranges::all_of(variants.scenes, [](const CompiledScene& it) { return it.screen().passes.empty(); })) {
        return;
    }
    Links links;
    ChainFolders folders;
    std::vector<Properties> chains;
    chains.reserve(variants.scenes.size());
    for (const CompiledScene& compiled : variants.scenes) {
        chains.push_back(chainOf(compiled, camera, folders, resources, made, links));
    }
    const QString constants = listFrameConstants(Host::named("godot"), "\t\t\"%1\": %2,\n");
    for (const QString name : {"screen", "screen_view", "second_draw", "compositor_view", "screen_passes",
                               "compatibility_view", "canvas_pass", "screen_quad"}) {
        const QString script = "runtime/" + name + ".gd";
        made.files[script] = fromTemplate(script, {{"frame_constants", constants}}).toUtf8();
    }
    const QString script = links.to("Script", "runtime/screen.gd");
    made.files["screen.tscn"] = fromTemplate("screen.tscn", {{"links", links.lines()},
                                                             {"script", script},
                                                             {"variant_names", variantList(variants)},
                                                             {"properties", propertyLines(chains, variants)}})
                                    .toUtf8();
}

} // namespace celsmith::godot
