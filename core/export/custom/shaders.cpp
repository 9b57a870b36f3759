#include "core/export/custom/shaders.h"

#include "core/export/common/screen_export.h"
#include "core/export/custom/inputs.h"
#include "core/export/custom/language.h"

namespace celsmith::custom {
namespace {

using enum StageVariable::Direction;

StageVariable clipPosition() {
    return {Out, "vec4", "clip_position", "SV_Position", {}, "gl_Position"};
}

StageVariable pixelPlace() {
    return {In, "vec4", "pixel_place", "SV_Position", {}, "gl_FragCoord"};
}

StageVariable renderTarget(const QString& name, int slot) {
    return {Out, "vec4", "out_" + name, QString("SV_Target%1").arg(slot), slot};
}

std::vector<StageVariable> passedOn(const std::vector<Host::Supply>& varyings, StageVariable::Direction direction) {
    std::vector<StageVariable> variables;
    variables.reserve(varyings.size());
    for (const Host::Supply& varying : varyings) {
        variables.push_back({direction, varying.type, varying.name, QString("TEXCOORD%1").arg(variables.size())});
    }
    return variables;
}

/// One stage of a program in one language, with declarations of all that it comes to read.
class StageWriter : public ShaderWriter {
public:
    StageWriter(const Language& language, ShaderStage stage, const Program& program, const Bindings& bindings)
        : ShaderWriter(host(), stage, program, bindings, language.printer()), m_language(language), m_program(program) {
        setIf(language.name(), true);
        setIf("reads_buffers", stage == ShaderStage::Screen);
        set("uvec4", language.printer().types.value("uvec4", "uvec4"));
        for (const char* section : {"attributes", "uniforms"}) {
            for (const auto& input : engineInputs()[section].items()) {
                setName(QString::fromStdString(input.key()), QString::fromStdString(input.key()));
            }
        }
        setLate("declarations", [this] { return QString(declareInputs() + declareBindings() + functionsRead()); });
    }

    /// Fills the slot with that name, which then counts as read.
    void setName(const QString& slot, const QString& name) {
        setLate(slot, [this, name] { return print(variable(name, floatType)); });
    }

    /// `main` has the attributes that are read, and then `variables`.
    QString write(const QString& file, const std::function<std::vector<StageVariable>()>& variables) {
        for (const StageVariable& it : variables()) {
            if (!it.builtIn.isEmpty()) {
                set(it.name, m_language.nameOf(it));
            }
        }
        setLate("main", [this, variables] {
            std::vector<StageVariable> all = attributesRead();
            all.append_range(variables());
            return m_language.declareMain(all);
        });
        return fill(file);
    }

private:
    /// A program may work out for itself what another stage takes from the engine.
    bool takes(const std::string& input) const {
        const QString name = QString::fromStdString(input);
        return reads().names.contains(name) &&
               !std::ranges::contains(m_program.statements, name, &Program::Statement::name);
    }

    std::vector<StageVariable> attributesRead() const {
        std::vector<StageVariable> attributes;
        for (const auto& [name, about] : engineInputs()["attributes"].items()) {
            if (takes(name)) {
                attributes.push_back({In, about["type"].get<QString>(), QString::fromStdString(name),
                                      about["semantic"].get<QString>(), about["location"].get<int>()});
            }
        }
        return attributes;
    }

    QString declareInputs() const {
        Json uniforms = Json::object();
        QString textures;
        for (const auto& [name, about] : engineInputs()["uniforms"].items()) {
            if (takes(name) && about["type"] == "sampler2D") {
                textures += m_language.declareTexture(QString::fromStdString(name), false) + '\n';
            } else if (takes(name)) {
                uniforms[name] = about;
            }
        }
        return m_language.declareUniforms("Inputs", uniforms) + textures;
    }

    QString declareBindings() const {
        const Bindings used = bindingsRead();
        Json values = Json::object();
        for (const Uniform& uniform : used.uniforms) {
            if (!engineInputs()["uniforms"].contains(uniform.name.toStdString())) {
                values[uniform.name.toStdString()] = {{"type", uniform.type().name()}, {"help", uniform.port.help}};
            }
        }
        QString textures;
        for (const Sampler& sampler : used.samplers) {
            textures += m_language.declareTexture(sampler.name, sampler.image != nullptr);
        }
        return m_language.declareUniforms("Values", values) + textures + (textures.isEmpty() ? "" : "\n");
    }

    const Language& m_language;
    const Program& m_program;
};

QString declareLightMembers(const Language& language) {
    QString members;
    for (const auto& [name, about] : engineInputs()["light"].items()) {
        members += "    " + language.declare(QString::fromStdString(name), about);
    }
    return members;
}

} // namespace

struct Shaders::MeshProgram {
    const MaterialPlan& plan;
    Program vertex;
    Program pixel;
    QStringList buffers;
    bool isBehindHair = false;
};

Shaders::Shaders(size_t lightSlots) : m_lightSlots(lightSlots) {
    QSet<QString> encoders;
    for (const Contract::Buffer& buffer : contract().buffers) {
        encoders << buffer.function;
    }
    for (const Language& language : Language::both()) {
        m_files[QString("%1/buffers.%1").arg(language.name())] =
            Template::builtIn("resources/export/custom/buffers.txt")
                .fill({{"functions", language.printer().printWithCallees(encoders)}})
                .toUtf8();
    }
}

Json Shaders::addMeshPass(const QString& family, const MaterialPlan& plan, MeshPass::Kind kind,
                          const QStringList& buffers) {
    switch (kind) {
    case MeshPass::Kind::Hull:
        return addMesh(family + "_hull", {plan, plan.hullVertex, plan.hullPixel, buffers});
    case MeshPass::Kind::FringeDepth:
        return addMesh(family + "_fringe_depth", {plan, plan.surfaceVertex, plan.cutout, {}, true});
    case MeshPass::Kind::ThroughHair:
        return addMesh(family + "_through_hair", {plan, plan.surfaceVertex, plan.surface, buffers, true});
    default:
        return addMesh(family, {plan, plan.surfaceVertex, plan.surface, buffers});
    }
}

Json Shaders::addShadowCaster(const QString& family, const MaterialPlan& plan) {
    return addMesh(family + "_shadow", {plan, plan.casterVertex, plan.cutout});
}

Json Shaders::addMesh(const QString& name, const MeshProgram& program) {
    std::vector<Host::Supply> varyings;
    const QString pixel = add(name, "frag", [&](const Language& language) {
        StageWriter writer(language, ShaderStage::Pixel, program.pixel, program.plan.bindings);
        writer.setIf("behind_hair", program.isBehindHair);
        writer.setIf("takes_shadows", program.plan.takesShadows && &program.pixel != &program.plan.hullPixel);
        writer.setIf("ignores_own_shadow", !program.plan.takesOwnShadow);
        writer.set("light_slots", QString::number(m_lightSlots));
        writer.set("light_members", declareLightMembers(language));
        std::vector<StageVariable> targets;
        targets.reserve(program.buffers.size());
        for (const QString& buffer : program.buffers) {
            targets.push_back(renderTarget(buffer, int(targets.size())));
        }
        writer.setLate("buffer_writes", [&] {
            QString writes;
            for (const auto& [target, buffer] : std::views::zip(targets, program.buffers)) {
                const Term texel = program.pixel.results[contract().buffer(buffer).texel()];
                writes += QString("    %1 = %2;\n").arg(target.name, writer.print(texel));
            }
            return writes;
        });
        return writer.write("mesh.frag", [&] {
            // Direct3D matches the two stages by the order of what passes between them.
            varyings = writer.varyingsRead();
            std::vector variables{pixelPlace()};
            variables.append_range(passedOn(varyings, In));
            variables.push_back({In, "bool", "is_front", "SV_IsFrontFace", {}, "gl_FrontFacing"});
            variables.append_range(targets);
            return variables;
        });
    });
    const QString vertex = add(name, "vert", [&](const Language& language) {
        StageWriter writer(language, ShaderStage::Vertex, program.vertex, program.plan.bindings);
        writer.setIf("behind_hair", program.isBehindHair);
        writer.handOn(varyings);
        return writer.write("mesh.vert", [&] {
            std::vector variables{clipPosition()};
            variables.append_range(passedOn(varyings, Out));
            return variables;
        });
    });
    return {{"vertex", vertex}, {"pixel", pixel}};
}

Json Shaders::addScreenPass(const ScreenPassPlan& pass) {
    return addOverScreen(pass.target, [&](const Language& language) {
        StageWriter writer(language, ShaderStage::Screen, pass.program, pass.bindings);
        writer.set("body", screenPassBody(writer));
        return writer.write("pass.frag", [] { return std::vector{pixelPlace(), renderTarget("color", 0)}; });
    });
}

Json Shaders::addDisplay(const ScenePlan& plan, const QString& picture) {
    Bindings bindings = plan.backgroundBindings;
    bindings.samplers.push_back({.name = picture});
    return addOverScreen("display", [&](const Language& language) {
        StageWriter writer(language, ShaderStage::Background, plan.background, bindings);
        writer.setName("last_buffer", picture);
        return writer.write("display.frag", [] { return std::vector{pixelPlace(), renderTarget("color", 0)}; });
    });
}

Json Shaders::addOverScreen(const QString& name, const std::function<QString(const Language&)>& printPixel) {
    const QString vertex = add("screen", "vert", [](const Language& language) {
        const ScreenPassPlan none;
        return StageWriter(language, ShaderStage::Vertex, none.program, none.bindings).write("screen.vert", [] {
            return std::vector<StageVariable>{{In, "uint", "vertex_index", "SV_VertexID", {}, "gl_VertexID"},
                                              clipPosition()};
        });
    });
    return {{"vertex", vertex}, {"pixel", add(name, "frag", printPixel)}};
}

QString Shaders::add(const QString& name, const QString& stage, const std::function<QString(const Language&)>& print) {
    const auto& [glsl, hlsl] = Language::both();
    const QString source = print(glsl);
    QString& known = m_namesBySource[source];
    if (known.isEmpty()) {
        known = m_namesOfStage[stage].take(name) + '.' + stage;
        m_files["glsl/" + known + ".glsl"] = source.toUtf8();
        m_files["hlsl/" + known + ".hlsl"] = print(hlsl).toUtf8();
    }
    return known;
}

} // namespace celsmith::custom
