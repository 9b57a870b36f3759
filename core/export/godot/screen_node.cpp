#include "core/export/godot/screen_node.h"

#include "core/export/common/screen_export.h"
#include "core/export/godot/syntax.h"

namespace celsmith::godot {
namespace {

/// The frame constants and the look's values, which the script packs into one array in this order.
struct Layout {
    QStringList names;
    QList<Type> types;

    /// For those that a shader reads.
    QString defines(const Reads& reads) const {
        QString text;
        for (qsizetype i = 0; i < names.size(); ++i) {
            if (reads.names.contains(names[i])) {
                text += QString("#define %1 %2\n").arg(names[i], readFromSlot(types[i], QString("values[%1]").arg(i)));
            }
        }
        return text;
    }
};

QString declaring(ShaderWriter& writer, const QString& file, const Layout& layout) {
    writer.setLate("declarations",
                   [&]() -> QString { return writer.functionsRead() + '\n' + layout.defines(writer.reads()); });
    return writer.fill(file);
}

/// The pass that makes the chain's buffers from the engine's.
QString gatherSource(const CompiledScene& compiled, const ScreenPlan& screen, int lastCode, const Layout& layout) {
    const ScenePlan& plan = *compiled.plan;
    const Host& host = Host::named("godot");
    ShaderWriter sky(host, ShaderStage::Background, plan.background, plan.backgroundBindings);
    const QString skyBody = sky.fill(Template{"sky", "{{surface}}    return {{unfiltered}};"});
    const ScreenPassPlan none;
    ShaderWriter writer(host, ShaderStage::Screen, none.program, none.bindings);
    QString outputs;
    const QStringList buffers = screen.buffers + QStringList("behind");
    for (qsizetype i = 0; i < buffers.size(); ++i) {
        outputs += QString("layout(location = %1) out vec4 out_%2;\n").arg(i).arg(buffers[i]);
    }
    for (const Contract::Buffer& buffer : contract().buffers) {
        writer.setIf("has_" + buffer.name, buffers.contains(buffer.name));
    }
    writer.set("outputs", outputs);
    writer.set("sky", skyBody);
    writer.set("last_code", QString::number(lastCode));
    writer.setIf("has_buffers", tellsBaseAndLight(screen));
    writer.setIf("takes_out_fog", putsBackGameFog(compiled.look));
    writer.setLate("declarations", [&]() -> QString {
        const Reads reads = Reads(sky.reads()) += writer.reads();
        return Printer::glsl().printWithCallees(reads.functions) + '\n' + layout.defines(reads);
    });
    return writer.fill("gather.gdshaderinc");
}

QMap<QString, QString> passSources(const ScreenPlan& plan, const Layout& layout) {
    const Host& host = Host::named("godot");
    QMap<QString, QString> sources;
    for (const ScreenPassPlan& pass : plan.passes) {
        ShaderWriter writer(host, ShaderStage::Screen, pass.program, pass.bindings);
        writer.set("body", screenPassBody(writer));
        writer.setIf("is_last", &pass == &plan.passes.back());
        sources[pass.target] = declaring(writer, "pass.gdshaderinc", layout);
    }
    if (tellsBaseAndLight(plan)) {
        const ScreenPassPlan none;
        ShaderWriter writer(host, ShaderStage::Screen, none.program, none.bindings);
        sources["unpack"] = declaring(writer, "unpack.gdshaderinc", layout);
    }
    return sources;
}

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
                         [](const Uniform& it) { return it.group == "background"; });
    Layout layout;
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
    QMap<QString, QString> passes = passSources(screen, layout);
    passes["gather"] = gatherSource(compiled, screen, codes.last(), layout);
    Json plan = describeScreen(compiled, screen, camera);
    plan["tables"] = codes.tables();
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
    for (const QString script : {"runtime/screen.gd", "runtime/screen_view.gd", "runtime/screen_passes.gd"}) {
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
