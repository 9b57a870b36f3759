#include "core/export/godot/screen_node.h"

#include "core/export/common/screen_export.h"
#include "core/export/godot/lights.h"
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

QMap<QString, QString> passSources(const ScreenPlan& plan, const Host& host, const Layout& layout) {
    const auto declaring = [&](ShaderWriter& writer, const QString& file) {
        writer.setLate("declarations",
                       [&]() -> QString { return writer.functionsRead() + '\n' + layout.defines(writer.reads()); });
        return writer.fill(file);
    };
    QMap<QString, QString> sources{{"finish", fromTemplate("finish.gdshaderinc")}};
    for (const ScreenPassPlan& pass : plan.passes) {
        ShaderWriter writer(host, ShaderStage::Screen, pass.program, pass.bindings);
        writer.set("body", screenPassBody(writer));
        sources[pass.target] = declaring(writer, "pass.gdshaderinc");
    }
    const ScreenPassPlan none;
    for (const bool isGeometry : {false, true}) {
        ShaderWriter writer(host, ShaderStage::Screen, none.program, none.bindings);
        writer.setIf("is_geometry", isGeometry);
        sources[isGeometry ? "gather_geometry" : "gather"] = declaring(writer, "gather.gdshaderinc");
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
        QString folder = index == 0 ? "screen/" : QString("screen_%1/").arg(index + 1);
        for (const auto& [name, bytes] : files.asKeyValueRange()) {
            made.files[folder + name] = bytes;
        }
        return folder;
    }

private:
    QList<QMap<QString, QByteArray>> m_known;
};

Properties chainOf(const CompiledScene& compiled, const Camera& camera, ChainFolders& folders, Export& made,
                   Links& links) {
    if (compiled.screen().passes.empty()) {
        return {{"plan", "null"}};
    }
    const Host& host = Host::named("godot");
    Layout layout;
    for (const Host::Supply& constant : host.frameConstants) {
        layout.names << constant.name;
        layout.types << Type::named(constant.type).value_or(floatType);
    }
    QStringList values;
    for (const Uniform& uniform : screenUniforms(compiled.screen())) {
        layout.names << uniform.name;
        layout.types << uniform.type();
        values << string(uniform.name) + ": " + resourceValue(uniform, compiled);
    }
    const QMap<QString, QString> passes = passSources(compiled.screen(), host, layout);
    Json plan = describeScreen(compiled, camera);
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
            {"values", "{\n" + values.join(",\n") + "\n}"}};
}

} // namespace

QString addScreen(const VariantScenes& variants, const Camera& camera, Export& made, Links& links) {
    if (std::ranges::all_of(variants.scenes, [](const CompiledScene& it) { return it.screen().passes.empty(); })) {
        return {};
    }
    ChainFolders folders;
    std::vector<Properties> chains;
    for (const CompiledScene& compiled : variants.scenes) {
        chains.push_back(chainOf(compiled, camera, folders, made, links));
    }
    made.files["celsmith_screen.gd"] =
        fromTemplate("celsmith_screen.gd",
                     {{"frame_constants", listFrameConstants(Host::named("godot"), "\t\t\"%1\": %2,\n")}})
            .toUtf8();
    const QString keyLight = pathOfKeyLight(variants.shownScene());
    return fromTemplate("screen.tscn", {{"script", links.to("Script", "celsmith_screen.gd")},
                                        {"key_light", keyLight.isEmpty() ? keyLight : "../" + keyLight},
                                        {"properties", propertyLines(chains, variants)}});
}

} // namespace celsmith::godot
