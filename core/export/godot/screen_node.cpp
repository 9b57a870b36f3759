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

} // namespace

QString addScreen(const ExportRequest& request, const QString& keyLight, Export& made, QString& links) {
    const CompiledScene& compiled = request.compiled;
    if (compiled.screen().passes.empty()) {
        return {};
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
    QStringList sources;
    const QMap<QString, QString> passes = passSources(compiled.screen(), host, layout);
    for (const auto& [name, source] : passes.asKeyValueRange()) {
        made.files["screen/" + name + ".gdshaderinc"] = source.toUtf8();
        links += link("ShaderInclude", "screen/" + name + ".gdshaderinc", "pass_" + name);
        sources << QString("\"%1\": ExtResource(\"pass_%1\")").arg(name);
    }
    Json plan = describeScreen(compiled, request.camera);
    plan["layout"] = std::vector(layout.names.begin(), layout.names.end());
    made.files["screen/plan.json"] = printJson(plan);
    made.files["celsmith_screen.gd"] =
        fromTemplate("celsmith_screen.gd", {{"frame_constants", listFrameConstants(host, "\t\t\"%1\": %2,\n")}})
            .toUtf8();
    links += link("JSON", "screen/plan.json", "screen_plan") + link("Script", "celsmith_screen.gd", "screen_script");
    return fromTemplate("screen.tscn", {{"key_light", keyLight.isEmpty() ? keyLight : "../" + keyLight},
                                        {"sources", sources.join(",\n")},
                                        {"values", values.join(",\n")}});
}

} // namespace celsmith::godot
