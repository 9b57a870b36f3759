#include "core/export/unreal/custom_code.h"

#include "core/compile/portable/functions.h"
#include "core/export/common/screen_export.h"
#include "core/export/unreal/screen_passes.h"

namespace celsmith::unreal {
namespace {

using Slots = QMap<QString, QString>;

const Host& host() {
    return Host::named("unreal");
}

QString fromTemplate(const QString& file, const Slots& values) {
    return Template::builtIn("resources/export/unreal/hlsl/" + file).fill(values);
}

void setAll(ShaderWriter& writer, const Slots& values) {
    for (const auto& [slot, text] : values.asKeyValueRange()) {
        writer.set(slot, text);
    }
}

/// The host's helpers that are supplied as themselves are the inputs that the script wires.
QStringList wiredInputsRead(const ShaderWriter& writer, ShaderStage stage) {
    QStringList names{"Collection"};
    for (const Host::Supply& supply : host().supplies[stage]) {
        if (supply.expression == supply.name && writer.reads().names.contains(supply.name)) {
            names << supply.name;
        }
    }
    return names;
}

/// A template, after a struct called `cel` that holds every function that it calls.
CustomCode meshCode(const CodeWriter& code, ShaderStage stage, const Program& program, const Bindings& bindings,
                    const QString& file, const QMap<QString, bool>& sections = {}) {
    Printer printer = Printer::hlsl();
    for (const QString& name : shadingFunctions().keys() + program.reads().functions.values()) {
        printer.functions[name] = "cel." + name;
    }
    ShaderWriter writer(host(), stage, program, bindings, printer);
    writer.indent = 0;
    Slots values = code.collection.places();
    setAll(writer, values);
    for (const auto& [section, isKept] : sections.asKeyValueRange()) {
        writer.setIf(section, isKept);
    }
    const QString body = writer.fill("hlsl/" + file);

    const Bindings read = writer.bindingsRead();
    CustomInputs inputs{.wired = wiredInputsRead(writer, stage), .samplers = read.samplers};
    values.insert({{"functions", Printer::hlsl().printWithCallees(writer.reads().functions)},
                   {"shadow_size", inputs.wired.contains("ShadowMap") ? QString::number(shadowMapSize) : QString()},
                   {"values", {}}});
    for (const auto& [uniform, expression] : inputs.place(read.uniforms, code.valuesOf, code.collection, "cel")) {
        values["values"] += QString("%1 %2 = %3;\n").arg(printer.print(uniform.type()), uniform.name, expression);
    }
    return {fromTemplate("functions.hlsl", values) + body, inputs};
}

QString tableFunction(const QString& name, const std::vector<glm::vec4>& texels) {
    QStringList printed;
    for (const glm::vec4 texel : texels) {
        printed << QString("float4(%1, %2, %3, %4)").arg(texel.x).arg(texel.y).arg(texel.z).arg(texel.w);
    }
    return fromTemplate(
        "table.hlsl",
        {{"name", name}, {"count", QString::number(texels.size())}, {"texels", printed.join(",\n        ")}});
}

/// A case of each of the functions that read the buffer with that number.
void addCasesOfBuffer(const ScreenPassPlan& source, int number, Slots& values) {
    const auto addCase = [&](const QString& slot, const QString& result) {
        values[slot] += QString("    if (source == %1) return %2;\n").arg(number).arg(result);
    };
    QStringList texels;
    for (const QString& texture : texturesOf(source)) {
        texels << QString("lookUp(%1_id, pixel, %2)").arg(texture).arg(source.shrink);
    }
    addCase("sizes", QString("sizeAt(%1)").arg(source.shrink));
    addCase("fetches", source.isExact ? QString("unpackExact(%1)").arg(texels.join(", ")) : texels.front());
    if (!source.isExact) {
        addCase("samples", QString("lookUpAt(%1_id, uv, true)").arg(source.target));
    }
}

} // namespace

CustomCode CodeWriter::surface(const MaterialPlan& plan) const {
    return meshCode(*this, ShaderStage::Pixel, plan.surface, plan.bindings, "pixel.hlsl",
                    {{"is_engine_lit", plan.isPhysical},
                     {"is_ground", plan.isBackdrop},
                     {"takes_shadows", plan.takesShadows},
                     {"ignores_own_shadow", !plan.takesOwnShadow}});
}

CustomCode CodeWriter::hull(const MaterialPlan& plan) const {
    return meshCode(*this, ShaderStage::Pixel, plan.hullPixel, plan.bindings, "pixel.hlsl", {{"is_hull", true}});
}

CustomCode CodeWriter::hullOffset(const MaterialPlan& plan) const {
    return meshCode(*this, ShaderStage::Vertex, plan.hullVertex, plan.bindings, "hull_offset.hlsl");
}

CustomCode CodeWriter::background(const ScenePlan& plan) const {
    return meshCode(*this, ShaderStage::Background, plan.background, plan.backgroundBindings, "background.hlsl");
}

CustomCode CodeWriter::screenPass(const ScreenPlan& chain, const ScreenPassPlan& pass, qsizetype texture,
                                  const DrawIds& ids, size_t variant, bool takesOutFog) const {
    Slots values = collection.places();
    for (const char* slot : {"members", "values", "tables", "sizes", "fetches", "samples", "functions"}) {
        values[slot] = QString();
    }
    const auto addMember = [&](const QString& type, const QString& name, const QString& value) {
        values["members"] += type + ' ' + name + ";\n";
        values["values"] += QString("chain.%1 = %2;\n").arg(name, value);
    };
    CustomInputs inputs{.wired = {"Collection", "FirstUv", "ViewSize", "Eye", "SceneColor", "SceneDepth", "BaseColor",
                                  "Specular", "Roughness", "WorldNormal", "CustomDepth", "CustomStencil"}};

    // A scene texture is no object, so functions take a buffer by its number.
    Printer inFunctions = Printer::hlsl();
    inFunctions.types[samplerType.name()] = "int";
    Printer inBody = inFunctions;
    int number = 0;
    for (const Sampler& sampler : pass.bindings.samplers) {
        inBody.names[sampler.name] = QString::number(++number);
        if (const ScreenPassPlan* source = passDrawing(chain, sampler.name)) {
            addCasesOfBuffer(*source, number, values);
            inputs.buffers += texturesOf(*source);
        } else {
            values["tables"] += sampler.table ? tableFunction(sampler.name, ids.table(variant, sampler.name)) : "";
            values["fetches"] +=
                QString("    if (source == %1) return read_%2(pixel);\n").arg(number).arg(sampler.name);
        }
    }
    for (const QString& buffer : inputs.buffers) {
        addMember("int", buffer + "_id", "From_" + buffer + ".ID");
    }

    const Program none;
    const Bindings unbound;
    ShaderWriter engine(host(), ShaderStage::Screen, none, unbound, inFunctions);
    setAll(engine, collection.places());
    setAll(engine, {{"surface_code", QString::number(DrawIds::surfaceCode)},
                    {"hull_code", QString::number(DrawIds::hullCode)},
                    {"lit_specular", QString::number(DrawIds::litSpecular)},
                    {"id_count", QString::number(ids.count())}});
    engine.setIf("takes_out_fog", takesOutFog);
    const QString engineReads = engine.fill("hlsl/buffers.hlsl");
    values["buffers"] = engine.functionsRead() + '\n' + engineReads;

    ShaderWriter writer(host(), ShaderStage::Screen, pass.program, pass.bindings, inBody);
    setAll(writer, collection.places());
    values["body"] = screenPassBody(writer);
    const std::vector<const Function*> printed = withCallees(engine.reads().functions);
    for (const Function* function : withCallees(writer.reads().functions)) {
        if (!std::ranges::contains(printed, function)) {
            values["functions"] += inFunctions.print(*function) + '\n';
        }
    }
    for (const auto& [uniform, read] : inputs.place(writer.bindingsRead().uniforms, valuesOf, collection, "chain")) {
        addMember(inBody.print(uniform.type()), uniform.name, read);
    }
    const bool isLast = &pass == &chain.passes.back();
    values.insert({{"shrink", QString::number(pass.shrink)},
                   {"pair", !pass.isExact ? QString() : QString("xyzw").mid(2 * texture, 2)},
                   {"is_last", isLast ? "yes" : ""}});
    return {fromTemplate("screen.hlsl", values), inputs};
}

} // namespace celsmith::unreal
