#include "core/export/three/three.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/compile/mesh_passes.h"
#include "core/export/common/glb_writer.h"
#include "core/export/common/image_files.h"
#include "core/export/common/material_names.h"
#include "core/export/common/screen_export.h"
#include "core/export/three/shaders.h"
#include "core/nodes/value_json.h"

#include <glm/gtc/type_ptr.hpp>

namespace celsmith {
namespace {

QString templateText(const QString& file) {
    return builtInText("resources/export/three/" + file);
}

Json valuesOf(const std::vector<Uniform>& uniforms, const CompiledScene& compiled) {
    Json values = Json::object();
    for (const Uniform& uniform : uniforms) {
        const glm::vec3 vector = uniform.source.in(compiled);
        const auto tidy = [](float number) { return numberToJson(QString::number(number, 'g', 7).toDouble()); };
        Json& value = values[uniform.name.toStdString()];
        if (uniform.port.type == PortType::Color && glm::distance(Color::fromLinear(vector).linear(), vector) < 1e-6f) {
            value = Color::fromLinear(vector).hex();
        } else if (uniform.type() == vec3Type) {
            value = {tidy(vector.x), tidy(vector.y), tidy(vector.z)};
        } else {
            value = uniform.port.type == PortType::Switch ? Json(vector.x != 0) : tidy(vector.x);
        }
    }
    return values;
}

class ThreeWriter {
public:
    explicit ThreeWriter(const CompiledScene& compiled) : m_compiled(compiled) {}

    Export write(const Camera& camera, glm::vec2 clip) {
        m_look = {{"camera",
                   {{"eye", vectorToJson(camera.eye)},
                    {"target", vectorToJson(camera.target)},
                    {"fov", camera.fov},
                    {"ortho", camera.orthoHeight},
                    {"clip", {clip.x, clip.y}}}},
                  {"bounds",
                   {{"centre", vectorToJson(m_compiled.subject().centre())}, {"radius", m_compiled.bounds().radius()}}},
                  {"heads", Json::array()},
                  {"lights", Json::array()},
                  {"materials", Json::object()},
                  {"draws", Json::array()},
                  {"background", describe(m_compiled.plan->backgroundBindings)}};
        m_shaders.addBackground(m_compiled.plan->background, m_compiled.plan->backgroundBindings);
        addScreen(camera);
        for (const HeadFrame& head : m_compiled.heads()) {
            m_look["heads"].push_back(
                {{"bone", head.bone.isEmpty() ? Json() : Json(head.bone)},
                 {"offset", std::vector(glm::value_ptr(head.toBone), glm::value_ptr(head.toBone) + 16)},
                 {"fringe", head.fringeDepth}});
        }
        for (const Light& light : m_compiled.lights(camera)) {
            m_look["lights"].push_back({{"name", light.name},
                                        {"kind", int(light.kind)},
                                        {"color", light.color.hex()},
                                        {"intensity", light.intensity},
                                        {"position", vectorToJson(light.position)},
                                        {"toLight", vectorToJson(light.toLight)},
                                        {"range", light.range},
                                        {"halfAngle", light.halfAngle},
                                        {"softness", light.coneSoftness},
                                        {"castsShadow", light.castsShadow},
                                        {"followsCamera", light.followsCamera}});
        }
        m_made.files["model.glb"] = writeGltf(m_compiled, addDraws()).toGlb();
        m_made.files["look.js"] = "// The values of a Celsmith look.\nexport default " + printJson(m_look);
        m_made.files["shaders.js"] = m_shaders.print();
        for (const char* file : {"celsmith.js", "materials.js", "screen.js", "page.js", "index.html", "README.md"}) {
            m_made.files[file] = templateText(file).toUtf8();
        }
        m_made.starterFiles["package.json"] = templateText("package.json").toUtf8();
        return m_made;
    }

private:
    void addScreen(const Camera& camera) {
        const Host& host = Host::named("three");
        Json& screen = m_look["screen"] = describeScreen(m_compiled, camera);
        screen["values"] = valuesOf(screenUniforms(m_compiled.screen()), m_compiled);
        for (const Host::Supply& constant : host.frameConstants) {
            screen["constants"].push_back(constant.name);
        }
        for (size_t i = 0; i < m_compiled.screen().passes.size(); ++i) {
            screen["passes"][i]["shader"] = m_shaders.addScreenPass(m_compiled.screen().passes[i]);
        }
        m_made.files["frame.js"] = Template::builtIn("resources/export/three/frame.txt")
                                       .fill({{"frame_constants", listFrameConstants(host, "    %1: %2,\n")}})
                                       .toUtf8();
    }

    /// Gives the name of each draw's placeholder material.
    QStringList addDraws() {
        UniqueNames names;
        QStringList materials;
        for (const CompiledMaterial& material : m_compiled.materials()) {
            materials << names.take(materialName(material));
            addMaterial(materials.last(), material);
        }
        QStringList placeholders;
        for (size_t i = 0; i < m_compiled.draws().size(); ++i) {
            const Draw& draw = m_compiled.draws()[i];
            const QString& material = materials[qsizetype(draw.material)];
            const QString& original = m_compiled.materials()[draw.material].modelMaterial;
            Json entry{{"name", material + '#' + QString::number(i + 1)},
                       {"material", material},
                       {"id", m_compiled.idOf(i)},
                       {"scale", draw.instance.scale()}};
            placeholders << entry["name"].get<QString>();
            m_look["draws"].push_back(entry);

            const bool isFirst = std::ranges::find(m_compiled.draws(), draw.material, &Draw::material) ==
                                 m_compiled.draws().begin() + qsizetype(i);
            if (isFirst && isUncut(m_compiled, original)) {
                entry["name"] = original;
                m_look["draws"].push_back(entry);
            }
        }
        return placeholders;
    }

    void addMaterial(const QString& name, const CompiledMaterial& material) {
        const MaterialPlan& plan = material.plan;
        const QString family = familyName(material);
        Json json = describe(plan.bindings);
        const auto shadersOf = [&](const QString& suffix, const Program& vertex, const Program& pixel,
                                   const QStringList& buffers) {
            const QStringList names = m_shaders.addMesh(family + suffix, vertex, pixel, plan.bindings, buffers);
            return Json::array({names[0], names[1]});
        };
        const QStringList& buffers = m_compiled.screen().buffers;
        for (const MeshPass& pass : passesOf(material, *m_compiled.plan)) {
            json["passes"].push_back(
                {{"kind", std::array{"surface", "hull", "fringeDepth", "throughHair"}[size_t(pass.kind)]},
                 {"shaders", pass.kind == MeshPass::Kind::Hull
                                 ? shadersOf("_hull", plan.hullVertex, plan.hullPixel, buffers)
                             : pass.kind == MeshPass::Kind::FringeDepth ? shadersOf("_depth", {}, plan.cutout, {})
                                                                        : shadersOf({}, {}, plan.surface, buffers)},
                 {"order", pass.order},
                 {"cull", std::array{"none", "front", "back"}[size_t(pass.cull)]},
                 {"blends", pass.blends},
                 {"writesDepth", pass.writesDepth},
                 {"writesColor", pass.writesColor},
                 {"stencil", std::array{"ignore", "clear", "mark", "whereMarked"}[size_t(pass.stencil)]},
                 {"isBackdrop", plan.isBackdrop}});
        }
        if (!plan.cutout.isEmpty()) {
            json["shadow"] = shadersOf("_depth", {}, plan.cutout, {});
        }
        json.update({{"head", material.model}, {"castsShadow", plan.castsShadow}, {"takesShadows", plan.takesShadows}});
        m_look["materials"][name.toStdString()] = json;
    }

    Json describe(const Bindings& bindings) {
        Json textures = Json::object();
        for (const Sampler& sampler : bindings.samplers) {
            QString& path = m_textures[sampler.image];
            if (path.isEmpty()) {
                path = "textures/" + m_textureNames.take(plainName(sampler.image->name, "texture")) + ".png";
                m_made.files[path] = fileOf(sampler.image);
            }
            textures[sampler.name.toStdString()] = {{"file", path},
                                                    {"isColor", sampler.isColor},
                                                    {"repeats", sampler.repeats},
                                                    {"nearest", sampler.nearest}};
        }
        return {{"values", valuesOf(bindings.uniforms, m_compiled)}, {"textures", textures}};
    }

    const CompiledScene& m_compiled;
    Export m_made;
    Json m_look;
    three::Shaders m_shaders;
    std::map<std::shared_ptr<const Image>, QString> m_textures;
    UniqueNames m_textureNames;
};

} // namespace

Result<Export> exportThree(const ExportRequest& request) {
    return ThreeWriter(request.compiled).write(request.camera, request.clipRange());
}

} // namespace celsmith
