#include "core/export/three/shaders.h"

#include "core/export/common/screen_export.h"

namespace celsmith::three {
namespace {

const Host& host() {
    return Host::named("three");
}

QString declareUniforms(const ShaderWriter& writer) {
    QString text;
    for (const Host::Supply& constant : host().frameConstants) {
        if (writer.reads().names.contains(constant.name)) {
            text += QString("uniform %1 %2;\n").arg(constant.type, constant.name);
        }
    }
    const Bindings used = writer.bindingsRead();
    for (const Uniform& uniform : used.uniforms) {
        const QString& help = uniform.port.help;
        text += QString("uniform %1 %2;%3\n")
                    .arg(uniform.type().name(), uniform.name, help.isEmpty() ? help : " // " + help);
    }
    for (const Sampler& sampler : used.samplers) {
        text += QString("uniform sampler2D %1;\n").arg(sampler.name);
    }
    return text;
}

QString declareVaryings(const std::vector<Host::Supply>& varyings, const QString& direction) {
    QString text;
    for (const Host::Supply& varying : varyings) {
        text += QString("%1 %2 %3;\n").arg(direction, varying.type, varying.name);
    }
    return text;
}

} // namespace

QStringList Shaders::addMesh(const QString& name, const Program& vertex, const Program& pixel, const Bindings& bindings,
                             bool takesOwnShadow) {
    ShaderWriter fragment(host(), ShaderStage::Pixel, pixel, bindings);
    fragment.setIf("ignores_own_shadow", !takesOwnShadow);
    fragment.setLate("varyings", [&] { return declareVaryings(fragment.varyingsRead(), "in"); });
    const QString fragmentName = add(name + ".frag", fragment, "mesh.frag");

    ShaderWriter vertices(host(), ShaderStage::Vertex, vertex, bindings);
    vertices.set("varyings", declareVaryings(fragment.varyingsRead(), "out"));
    vertices.handOn(fragment.varyingsRead());
    return {add(name + ".vert", vertices, "mesh.vert"), fragmentName};
}

QString Shaders::addScreenPass(const ScreenPassPlan& pass) {
    ShaderWriter writer(host(), ShaderStage::Screen, pass.program, pass.bindings);
    writer.set("body", screenPassBody(writer));
    return add(pass.target, writer, "pass.frag");
}

QString Shaders::addPlain(const QString& file, bool takesOutFog) {
    const ScreenPassPlan none;
    ShaderWriter writer(host(), ShaderStage::Screen, none.program, none.bindings);
    writer.setIf("takes_out_fog", takesOutFog);
    return add(file.section('.', 0, 0), writer, file);
}

QString Shaders::addBackground(const Program& program, const Bindings& bindings) {
    ShaderWriter writer(host(), ShaderStage::Background, program, bindings);
    return add("background", writer, "background.frag");
}

QString Shaders::add(const QString& wanted, ShaderWriter& writer, const QString& file) {
    writer.setLate("declarations",
                   [&]() -> QString { return writer.functionsRead() + '\n' + declareUniforms(writer); });
    const QString source = writer.fill(file);
    if (m_sources.key(source).isEmpty()) {
        m_sources[m_names.take(wanted)] = source;
    }
    return m_sources.key(source);
}

QByteArray Shaders::print() const {
    QString text = "// Printed from the same functions as Celsmith's viewport.\nexport default {\n";
    for (const auto& [name, source] : m_sources.asKeyValueRange()) {
        text += QString("\n'%1': /* glsl */ `\n%2`,\n").arg(name, QString(source).replace('`', '\''));
    }
    return (text + "};\n").toUtf8();
}

} // namespace celsmith::three
