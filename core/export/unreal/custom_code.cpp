#include "core/export/unreal/custom_code.h"

#include "core/compile/portable/functions.h"
#include "core/export/common/screen_export.h"

namespace celsmith::unreal {
namespace {

const Host& host() {
    return Host::named("unreal");
}

/// A template, after a struct called `cel` that holds every function that it calls.
CustomCode withFunctions(ShaderStage stage, const Program& program, const Bindings& bindings, const QString& file,
                         bool isEngineLit = false) {
    Printer printer = Printer::hlsl();
    for (const QString& name : shadingFunctions().keys()) {
        printer.functions[name] = "cel." + name;
    }
    ShaderWriter writer(host(), stage, program, bindings, printer);
    writer.indent = 0;
    writer.setIf("is_engine_lit", isEngineLit);
    const QString code = writer.fill(file);
    const QString functions = Printer::hlsl().printWithCallees(writer.reads().functions);
    return {fromTemplate("functions.hlsl", {{"functions", functions}}) + code, writer.bindingsRead()};
}

QString tableFunction(const Sampler& table, const CompiledScene& compiled, const std::vector<size_t>& draws) {
    const std::vector<float> numbers = tableNumbers(compiled, table);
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
/// so each pass has its own copy of those that read buffers. A buffer is passed as its number.
QString passCode(const ScreenPassPlan& pass, const QString& index, QSet<QString>& printed) {
    const std::vector<const Function*> called = withCallees(pass.program.reads().functions);
    Printer inFunctions = Printer::hlsl();
    inFunctions.types[samplerType.name()] = "int";
    inFunctions.functions["texelFetch"] = "fetch" + index;
    QString functions;
    for (const Function* function : called) {
        if (std::ranges::contains(function->parameters, samplerType, &Function::Parameter::type)) {
            inFunctions.functions[function->name] = function->name + index;
        } else if (printed.contains(function->name)) {
            continue;
        }
        printed << function->name;
        functions += inFunctions.print(*function) + '\n';
    }
    Printer inBody = inFunctions;
    QString reads;
    int number = 0;
    for (const Sampler& sampler : pass.bindings.samplers) {
        inBody.names[sampler.name] = QString::number(++number);
        reads += QString("    if (source == %1) return read_%2(pixel);\n").arg(number).arg(sampler.name);
    }
    ShaderWriter writer(host(), ShaderStage::Screen, pass.program, pass.bindings, inBody);
    return fromTemplate("pass.hlsl", {{"index", index},
                                      {"name", pass.target},
                                      {"reads", reads},
                                      {"functions", functions},
                                      {"body", screenPassBody(writer)}});
}

} // namespace

QString fromTemplate(const QString& file, const QMap<QString, QString>& values) {
    return Template::builtIn("resources/export/unreal/" + file).fill(values);
}

CustomCode pixelCode(const Program& program, const Bindings& bindings, bool isEngineLit) {
    return withFunctions(ShaderStage::Pixel, program, bindings, "pixel.hlsl", isEngineLit);
}

CustomCode hullOffsetCode(const Program& program, const Bindings& bindings) {
    return withFunctions(ShaderStage::Vertex, program, bindings, "hull_offset.hlsl");
}

CustomCode screenCode(const ScreenPlan& plan, const CompiledScene& compiled, const std::vector<size_t>& draws,
                      const Bindings& shared) {
    const Printer& hlsl = Printer::hlsl();
    const Program none;
    ShaderWriter outer(host(), ShaderStage::Screen, none, shared, hlsl);
    const QString engineReads = outer.fill("buffers.hlsl");
    QMap<QString, QString> parts{{"buffers", outer.functionsRead() + '\n' + engineReads}};
    const auto addMember = [&](const QString& type, const QString& name, const QString& value) {
        parts["members"] += hlsl.types.value(type, type) + ' ' + name + ";\n";
        parts["values"] += QString("chain.%1 = %2;\n").arg(name, value);
    };
    for (const auto& [name, type, expression] : host().frameConstants) {
        addMember(type, name, outer.fill(Template{host().path, expression}));
    }
    Bindings inputs = outer.bindingsRead();
    for (const Uniform& uniform : screenUniforms(plan)) {
        addMember(uniform.type().name(), uniform.name, uniform.name);
        inputs.uniforms.push_back(uniform);
    }

    QSet<QString> printed;
    std::ranges::for_each(withCallees(outer.reads().functions), [&](const Function* it) { printed << it->name; });
    for (size_t i = 0; i < plan.passes.size(); ++i) {
        for (const Sampler& sampler : plan.passes[i].bindings.samplers) {
            if (sampler.table && !printed.contains(sampler.name)) {
                printed << sampler.name;
                parts["passes"] += tableFunction(sampler, compiled, draws);
            }
        }
        parts["passes"] += passCode(plan.passes[i], QString::number(i + 1), printed);
    }
    return {fromTemplate("screen.hlsl", parts), inputs};
}

} // namespace celsmith::unreal
