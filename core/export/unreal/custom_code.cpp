#include "core/export/unreal/custom_code.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/compile/functions.h"
#include "core/compile/hlsl.h"
#include "core/export/common/screen_export.h"
#include "core/export/common/template_parts.h"

#include <QRegularExpression>

namespace celsmith::unreal {
namespace {

/// `code` after a struct called `cel` that holds every function that it calls.
QString withFunctions(const QString& code) {
    QMap<QString, QString> renames;
    for (const QString& name : functionNamesCalledBy(code)) {
        renames[name] = "cel." + name;
    }
    return fromTemplate("functions.hlsl", {{"functions", toHlsl(functionsCalledBy(code))}}) + toHlsl(code, renames);
}

QMap<QString, QString> partsOf(const Program& program) {
    QMap<QString, QString> parts = templateParts(program);
    parts["variables"] = fromTemplate("variables.hlsl");
    // A Custom node's code has no function round it to be indented in.
    for (QString& part : parts) {
        part.remove(QRegularExpression("^ +", QRegularExpression::MultilineOption));
    }
    if (parts.contains("cutoff")) {
        parts["alpha"] = QString("step(%1, %2)").arg(parts["cutoff"], parts["alpha"]);
    }
    return parts;
}

QString tableFunction(const Sampler& table, const CompiledScene& compiled, const std::vector<size_t>& draws) {
    const std::vector<float> numbers = tableNumbers(compiled, *table.image);
    QStringList texels(2, "float4(0, 0, 0, 0)");
    for (const size_t draw : draws) {
        for (size_t at = 8 * (draw + 1); at < 8 * (draw + 2); at += 4) {
            texels << QString("float4(%1, %2, %3, %4)")
                          .arg(numbers[at])
                          .arg(numbers[at + 1])
                          .arg(numbers[at + 2])
                          .arg(numbers[at + 3]);
        }
    }
    return fromTemplate(
        "table.hlsl",
        {{"name", table.name}, {"count", QString::number(texels.size())}, {"texels", texels.join(",\n        ")}});
}

/// The functions of a pass that are not yet in `printed`. Reading an earlier pass runs it, and HLSL has no recursion,
/// so each pass has its own copy of those that read buffers.
QString passCode(const ScreenPassPlan& pass, const QString& index, QSet<QString>& printed) {
    QMap<QString, QString> renames{{"sampler2D", "int"}, {"texelFetch", "fetch" + index}};
    QString reads;
    for (const Sampler& sampler : pass.bindings.samplers) {
        renames[sampler.name] = QString::number(renames.size());
        reads += QString("    if (source == %1) return read_%2(pixel);\n").arg(renames[sampler.name], sampler.name);
    }
    const QString body = screenPassBody(pass);
    QString functions;
    for (const QString& name : functionNamesCalledBy(body)) {
        const ShadingFunction& function = shadingFunction(name);
        if (std::ranges::contains(function.arguments, "sampler2D", &ShadingFunction::Argument::type)) {
            renames[name] = name + index;
        } else if (printed.contains(name)) {
            continue;
        }
        printed << name;
        functions += function.source + '\n';
    }
    // A parameter may have the name of a buffer, so only the statements take the buffers' numbers.
    QMap<QString, QString> inFunctions = renames;
    inFunctions.removeIf([](const auto& entry) { return entry.value().front().isDigit(); });
    return fromTemplate("pass.hlsl", {{"index", index},
                                      {"name", pass.target},
                                      {"reads", reads},
                                      {"functions", toHlsl(functions, inFunctions)},
                                      {"body", toHlsl(body, renames)}});
}

} // namespace

QString fromTemplate(const QString& file, const QMap<QString, QString>& values) {
    return fillTemplate(builtInText("resources/export/unreal/" + file), values);
}

QString pixelCode(const Program& program, const QString& result) {
    QMap<QString, QString> parts = partsOf(program);
    parts["result"] = parts[result] + (result == "color" ? " + highlights" : "");
    return withFunctions(fromTemplate("pixel.hlsl", parts));
}

QString hullOffsetCode(const Program& program) {
    return withFunctions(fromTemplate("hull_offset.hlsl", partsOf(program)));
}

QString screenCode(const ScreenPlan& plan, const CompiledScene& compiled, const std::vector<size_t>& draws) {
    const QString engineReads = fromTemplate("buffers.hlsl");
    const QStringList shared = functionNamesCalledBy(engineReads);
    QSet<QString> printed(shared.begin(), shared.end());
    QMap<QString, QString> parts{{"buffers", toHlsl(functionsCalledBy(engineReads)) + '\n' + engineReads}};
    for (size_t i = 0; i < plan.passes.size(); ++i) {
        const ScreenPassPlan& pass = plan.passes[i];
        for (const Uniform& uniform : pass.bindings.uniforms) {
            if (!printed.contains(uniform.name)) {
                printed << uniform.name;
                parts["members"] += toHlsl(uniform.shaderType()) + ' ' + uniform.name + ";\n";
                parts["values"] += QString("chain.%1 = %1;\n").arg(uniform.name);
            }
        }
        for (const Sampler& sampler : pass.bindings.samplers) {
            if (sampler.image && !printed.contains(sampler.name)) {
                printed << sampler.name;
                parts["passes"] += tableFunction(sampler, compiled, draws);
            }
        }
        parts["passes"] += passCode(pass, QString::number(i + 1), printed);
    }
    return fromTemplate("screen.hlsl", parts);
}

} // namespace celsmith::unreal
