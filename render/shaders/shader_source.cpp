#include "render/shaders/shader_source.h"

#include "core/base/files.h"
#include "core/compile/host/shader_writer.h"
#include "render/shaders/rolled_runs.h"
#include "render/shaders/shadow_layout.h"
#include "render/shaders/uniforms.h"
#include "render/shaders/vertex_inputs.h"

#include <list>

namespace celsmith {
namespace {

QString passFile(const QString& file) {
    return builtInText("shaders/passes/" + file);
}

/// The stages of one pipeline, which share their uniforms and samplers.
class Linker {
public:
    Linker(const Bindings& bindings, int firstSampler) : m_bindings(bindings), m_firstSampler(firstSampler) {}

    ShaderWriter& addStage(ShaderStage stage, const Program& program) {
        ShaderWriter& writer = m_writers.emplace_back(Host::named("viewport"), stage, program, m_bindings);
        writer.setLate("declarations",
                       [this, &writer]() -> QString { return writer.functionsRead() + declarations(); });
        writer.linePrinter = [this, &writer](std::span<const ShaderWriter::Line> lines, int indent) {
            return printWithRunsRolled(lines, indent, writer, layout().liveValues);
        };
        return writer;
    }

    /// With no stages yet.
    ProgramSource layout() const {
        Reads reads;
        std::ranges::for_each(m_writers, [&](const ShaderWriter& writer) { reads += writer.reads(); });
        ProgramSource source;
        for (const Uniform& uniform : m_bindings.uniforms) {
            if (reads.names.contains(uniform.name)) {
                (uniform.source.read ? source.liveValues : source.constants) << uniform.name;
            }
        }
        for (const Sampler& sampler : m_bindings.samplers) {
            if (reads.names.contains(sampler.name)) {
                source.samplers << sampler.name;
            }
        }
        return source;
    }

private:
    /// Each uniform takes one vec4 of an array, which has the same layout on every backend.
    QString declareBlock(const QString& block, Binding binding, const QStringList& names) const {
        if (names.isEmpty()) {
            return {};
        }
        QString text = QString("layout(std140, binding = %1) uniform %2_block { vec4 values[%3]; } %2;\n")
                           .arg(int(binding))
                           .arg(block)
                           .arg(std::max<qsizetype>(names.size(), 2));
        qsizetype slot = 0;
        for (const Uniform& uniform : m_bindings.uniforms) {
            if (uniform.name == names.value(slot)) {
                text += QString("#define %1 %2\n")
                            .arg(uniform.name,
                                 readFromSlot(uniform.type(), QString("%1.values[%2]").arg(block).arg(slot++)));
            }
        }
        return text;
    }

    QString declarations() const {
        const ProgramSource source = layout();
        QString text = declareBlock(liveBlockName, LiveValueBinding, source.liveValues) +
                       declareBlock("constants", ConstantBinding, source.constants);
        for (qsizetype i = 0; i < source.samplers.size(); ++i) {
            text +=
                QString("layout(binding = %1) uniform sampler2D %2;\n").arg(m_firstSampler + i).arg(source.samplers[i]);
        }
        return text;
    }

    const Bindings& m_bindings;
    int m_firstSampler;
    std::list<ShaderWriter> m_writers;
};

QString declareVaryings(const std::vector<Host::Supply>& varyings, const QString& direction) {
    QString text;
    for (size_t i = 0; i < varyings.size(); ++i) {
        text += QString("layout(location = %1) %2 %3 %4;\n").arg(i).arg(direction, varyings[i].type, varyings[i].name);
    }
    return text;
}

QString declareAttributes() {
    QString text;
    int location = 0;
    for (const VertexInput& input : vertexInputs()) {
        text += QString("layout(location = %1) in %2 %3;\n")
                    .arg(location++)
                    .arg(Type{.size = input.floats}.name(), input.name);
    }
    return text;
}

void describeRig(ShaderWriter& writer, const MeshSetting& setting) {
    const std::vector<Light>& lights = setting.lights;
    QStringList kinds;
    QStringList casts;
    QStringList soft;
    for (size_t i = 0; i < std::max<size_t>(lights.size(), 2); ++i) {
        kinds << QString::number(i < lights.size() ? int(lights[i].kind) : 0);
        casts << (i < lights.size() && lights[i].castsShadow && setting.takesShadows ? "true" : "false");
        soft << (i < lights.size() && lights[i].shadowSoftness > 0 ? "true" : "false");
    }
    writer.set("rig_size", QString::number(lights.size()));
    writer.set("light_kinds", kinds.join(", "));
    writer.set("may_cast", casts.join(", "));
    writer.set("is_soft", soft.join(", "));
    writer.setIf("ignores_own_shadow", !setting.takesOwnShadow);
    writer.set("most_shadow_details", QString::number(mostShadowDetails));
    writer.set("shadow_view_count", QString::number(numberShadowViews(lights).back()));
}

void describeOutputs(ShaderWriter& writer, const Program& program, const QStringList& buffers) {
    QString outputs;
    QString writes;
    for (qsizetype slot = 0; slot < buffers.size(); ++slot) {
        outputs += QString("layout(location = %1) out vec4 out_%2;\n").arg(slot).arg(buffers[slot]);
        writes += QString("    out_%1 = %2;\n")
                      .arg(buffers[slot], writer.print(program.results[contract().buffer(buffers[slot]).texel()]));
    }
    writer.set("outputs", outputs);
    writer.set("output_writes", writes);
}

} // namespace

QString MeshSetting::key() const {
    QString text = buffers.join(' ') + (deforms ? " deforms " : " ") + (takesShadows ? "shadowed " : "") +
                   (takesOwnShadow ? "" : "by others ");
    for (const Light& light : lights) {
        text += QString::number(int(light.kind)) + (light.shadowSoftness > 0 ? '~' : light.castsShadow ? 's' : '-');
    }
    return text;
}

ProgramSource meshSource(const Program& vertex, const Program& pixel, const Bindings& bindings,
                         const MeshSetting& setting) {
    Linker linker(bindings, FirstTextureBinding);
    ShaderWriter& fragment = linker.addStage(ShaderStage::Pixel, pixel);
    if (!pixel.results.contains("through_opacity")) {
        fragment.set("through_opacity", "1.0");
    }
    fragment.setLate("varyings", [&] { return declareVaryings(fragment.varyingsRead(), "in"); });
    fragment.set("behind_binding", QString::number(BehindBinding));
    describeRig(fragment, setting);
    describeOutputs(fragment, pixel, setting.buffers);
    fragment.fill("mesh.frag");

    ShaderWriter& vertices = linker.addStage(ShaderStage::Vertex, vertex);
    vertices.set("varyings", declareVaryings(fragment.varyingsRead(), "out"));
    vertices.set("attributes", declareAttributes());
    vertices.setIf("deforms", setting.deforms);
    vertices.handOn(fragment.varyingsRead());
    const QString vertexSource = vertices.fill("mesh.vert");

    // OpenGL links two stages only if a block is the same in each, so the fragment's is printed once both are known.
    ProgramSource source = linker.layout();
    source.vertex = vertexSource;
    source.fragment = fragment.fill("mesh.frag");
    return source;
}

ProgramSource chainSource(const Program& program, const Bindings& bindings) {
    Linker linker(bindings, FirstTextureBinding);
    ShaderWriter& writer = linker.addStage(ShaderStage::Screen, program);
    const QString fragment = writer.fill("chain.frag");
    ProgramSource source = linker.layout();
    source.vertex = passFile("screen.vert");
    source.fragment = fragment;
    source.compute = program.results.contains("term") ? writer.fill("running_sum.comp") : QString();
    return source;
}

ProgramSource displaySource(const Program& background, const Bindings& bindings) {
    Linker linker(bindings, FirstTextureBinding + 1);
    const QString fragment = linker.addStage(ShaderStage::Background, background).fill("display.frag");
    ProgramSource source = linker.layout();
    source.vertex = passFile("screen.vert");
    source.fragment = fragment;
    return source;
}

ProgramSource plainSource(const QString& file) {
    return {passFile("screen.vert"), passFile(file)};
}

} // namespace celsmith
