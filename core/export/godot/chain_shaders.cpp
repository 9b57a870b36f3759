#include "core/export/godot/chain_shaders.h"

#include "core/compile/portable/functions.h"
#include "core/export/common/screen_export.h"
#include "core/export/godot/shaders.h"

namespace celsmith::godot {
namespace {

/// Takes a number for each sampler, and reads it through the functions of compatibility/pass.gdshaderinc.
const Printer& numberedBufferPrinter() {
    static const Printer printer{
        .types = {{"sampler2D", "int"}},
        .functions = {{"texelFetch", "fetchBuffer"}, {"textureSize", "sizeOfBuffer"}, {"textureLod", "sampleBuffer"}}};
    return printer;
}

class ChainWriter {
public:
    ChainWriter(const CompiledScene& compiled, const ScreenPlan& screen, const SurfaceCodes& codes,
                const ValueLayout& layout)
        : m_compiled(compiled), m_screen(screen), m_codes(codes), m_layout(layout) {}

    QMap<QString, QString> write() const {
        QMap<QString, QString> sources{{"gather", gather()}};
        for (const ScreenPassPlan& pass : m_screen.passes) {
            ShaderWriter writer = writerOf(pass);
            writer.set("body", screenPassBody(writer));
            sources[pass.target] = declaring(writer, "pass.gdshaderinc");
            sources["compatibility/" + pass.target] = compatibilityPass(pass);
        }
        if (readsBaseOrLight(m_screen)) {
            ShaderWriter writer = frameWriter();
            sources["unpack"] = declaring(writer, "unpack.gdshaderinc");
        }
        for (const QString name : {"compatibility/keep_geometry", "compatibility/keep_opaque"}) {
            ShaderWriter writer = frameWriter();
            sources[name] = declaring(writer, name + ".gdshaderinc");
        }
        return sources;
    }

private:
    bool isLast(const ScreenPassPlan& pass) const { return &pass == &m_screen.passes.back(); }

    ShaderWriter writerOf(const ScreenPassPlan& pass, const Printer& printer = Printer::glsl()) const {
        ShaderWriter writer(Host::named("godot"), ShaderStage::Screen, pass.program, pass.bindings, printer);
        writer.setIf("is_last", isLast(pass));
        return writer;
    }

    /// For a template that reads the engine's frame, and prints no program.
    ShaderWriter frameWriter() const {
        ShaderWriter writer = writerOf(m_noPass);
        for (const Contract::Buffer& buffer : contract().buffers) {
            writer.setIf("has_" + buffer.name, m_screen.buffers.contains(buffer.name));
        }
        writer.setIf("has_buffers", readsBaseOrLight(m_screen));
        writer.setIf("takes_out_fog", putsBackGameFog(m_compiled.look));
        writer.setIf("draws_geometry", drawsGeometry(m_compiled.look, m_screen));
        writer.set("last_code", QString::number(m_codes.last()));
        writer.set("value_count", QString::number(m_layout.names.size()));
        writer.set("renderer", rendererInclude());
        return writer;
    }

    /// Gives `writer` the body of `lookSky`, and tells what that reads.
    Reads addSky(ShaderWriter& writer, const Printer& printer) const {
        const ScenePlan& plan = *m_compiled.plan;
        ShaderWriter sky(Host::named("godot"), ShaderStage::Background, plan.background, plan.backgroundBindings,
                         printer);
        writer.set("sky", sky.fill(Template{"sky", "{{surface}}    return {{unfiltered}};"}));
        return sky.reads();
    }

    /// `form` for each value that is read, with its name and the expression that reads it.
    QString listValues(const Reads& reads, const QString& form = "#define {{name}} {{value}}\n") const {
        QString text;
        for (qsizetype i = 0; i < m_layout.names.size(); ++i) {
            if (reads.names.contains(m_layout.names[i])) {
                text +=
                    Template{{}, form}.fill({{"name", m_layout.names[i]},
                                             {"value", readFromSlot(m_layout.types[i], QString("values[%1]").arg(i))}});
            }
        }
        return text;
    }

    QString declaring(ShaderWriter& writer, const QString& file, const Reads& others = {}) const {
        for (const QString part : {"frame", "neighbours"}) {
            writer.setLate(part, [&writer, part] { return writer.fill(part + ".txt"); });
        }
        writer.setLate("declarations", [&]() -> QString {
            const Reads reads = Reads(others) += writer.reads();
            return Printer::glsl().printWithCallees(reads.functions) + '\n' + listValues(reads);
        });
        return writer.fill(file);
    }

    /// The pass that makes the chain's buffers from the engine's.
    QString gather() const {
        ShaderWriter writer = frameWriter();
        QString outputs;
        const QStringList buffers = m_screen.buffers + QStringList("behind");
        for (qsizetype i = 0; i < buffers.size(); ++i) {
            outputs += QString("layout(location = %1) out vec4 out_%2;\n").arg(i).arg(buffers[i]);
        }
        writer.set("outputs", outputs);
        return declaring(writer, "gather.gdshaderinc", addSky(writer, Printer::glsl()));
    }

    /// Sets the slots that declare a pass's samplers and read them. Gives the lines that name their numbers.
    QString addBuffers(ShaderWriter& writer, const ScreenPassPlan& pass, QString samplers) const {
        QString numbers;
        QMap<QString, QString> cases{{"fetches", {}}, {"sizes", {}}, {"samples", {}}};
        int number = 0;
        for (const Sampler& sampler : pass.bindings.samplers) {
            const auto add = [&](const QString& slot, const QString& value) {
                cases[slot] += QString("    if (source == %1) {\n        return %2;\n    }\n").arg(number).arg(value);
            };
            const QString texture = sampler.name + "_texture";
            const auto drawn = std::ranges::find(m_screen.passes, sampler.name, &ScreenPassPlan::target);
            if (drawn == m_screen.passes.end() && !sampler.table) {
                add("fetches", sampler.name.section('_', 0, 0) + "At(pixel)");
            } else {
                const bool isPaired = !sampler.table && drawn->isExact;
                const bool isFiltered = !sampler.table && !isPaired;
                samplers += QString("uniform sampler2D %1 : filter_%2, repeat_disable;\n")
                                .arg(texture, isFiltered ? "linear" : "nearest");
                add("fetches", QString(isPaired ? "exactTexel(%1, pixel)" : "texelFetch(%1, pixel, 0)").arg(texture));
                add("sizes", "textureSize(" + texture + (isPaired ? ", 0) / ivec2(1, 2)" : ", 0)"));
                if (isFiltered) {
                    add("samples", "textureLod(" + texture + ", place, 0.0)");
                }
            }
            numbers += QString("#define %1 %2\n").arg(sampler.name).arg(number++);
        }
        writer.set("samplers", samplers);
        for (const auto& [slot, text] : cases.asKeyValueRange()) {
            writer.set(slot, text);
        }
        return numbers;
    }

    QString compatibilityPass(const ScreenPassPlan& pass) const {
        ShaderWriter body = writerOf(pass, numberedBufferPrinter());
        ShaderWriter frame = frameWriter();
        frame.set("body", screenPassBody(body));
        frame.setIf("is_last", isLast(pass));
        frame.setIf("is_exact", pass.isExact);
        Printer skyPrinter;
        QString skySamplers;
        Reads sky;
        if (isLast(pass)) {
            for (const Sampler& sampler : m_compiled.plan->backgroundBindings.samplers) {
                skyPrinter.maybeSrgb << sampler.name;
                skySamplers += "uniform sampler2D " + sampler.name + " : filter_linear_mipmap, repeat_disable;\n";
            }
            sky = addSky(frame, skyPrinter);
        }
        const QString numbers = addBuffers(frame, pass, skySamplers);
        // These functions must follow those that read the frame, whose macros would rename their parameters.
        frame.setLate("pass_declarations", [&]() -> QString {
            const Reads above = Reads(sky) += frame.reads();
            const std::vector<const Function*> printed = withCallees(above.functions);
            QString text = listValues(above, "#undef {{name}}\n");
            for (const Function* function : withCallees(body.reads().functions)) {
                if (!std::ranges::contains(printed, function)) {
                    text += '\n' + numberedBufferPrinter().print(*function);
                }
            }
            return text + '\n' + listValues(Reads(above) += body.reads()) + numbers;
        });
        return declaring(frame, "compatibility/pass.gdshaderinc", sky);
    }

    const CompiledScene& m_compiled;
    const ScreenPlan& m_screen;
    const SurfaceCodes& m_codes;
    const ValueLayout& m_layout;
    ScreenPassPlan m_noPass;
};

} // namespace

QMap<QString, QString> chainShaders(const CompiledScene& compiled, const ScreenPlan& screen, const SurfaceCodes& codes,
                                    const ValueLayout& layout) {
    return ChainWriter(compiled, screen, codes, layout).write();
}

bool drawsGeometry(const Look& look, const ScreenPlan& screen) {
    const auto listsObjects = [](const Node* node) {
        const Port* mask = maskInputOf(*node);
        return mask && !node->get<Parts>(mask->id).empty();
    };
    const std::vector<const Function*> called = withCallees(screen.passes.back().program.reads().functions);
    return screen.passes.size() > 1 || std::ranges::any_of(activeChain(look), listsObjects) ||
           std::ranges::contains(called, &shadingFunction("normalOf"));
}

} // namespace celsmith::godot
