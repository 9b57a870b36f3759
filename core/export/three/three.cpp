#include "core/export/three/three.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/compile/functions.h"
#include "core/export/common/glb_writer.h"
#include "core/export/common/image_files.h"
#include "core/export/common/material_names.h"
#include "core/export/common/screen_export.h"
#include "core/export/common/template_parts.h"
#include "core/nodes/value_json.h"

#include <QRegularExpression>

#include <glm/gtc/type_ptr.hpp>

namespace celsmith {
namespace {

QString templateText(const QString& file) {
    return builtInText("resources/export/three/" + file);
}

QString everyVarying() {
    QString lines;
    for (const auto& match :
         QRegularExpression("VARYING .*\n").globalMatch(builtInText("shaders/passes/varyings.glsl"))) {
        lines += match.captured();
    }
    return lines;
}

Json valuesOf(const std::vector<Uniform>& uniforms) {
    Json values = Json::object();
    for (const Uniform& uniform : uniforms) {
        const glm::vec3 vector = uniform.value;
        const auto tidy = [](float number) { return numberToJson(QString::number(number, 'g', 7).toDouble()); };
        Json& value = values[uniform.name.toStdString()];
        if (uniform.port.type == PortType::Color && glm::distance(Color::fromLinear(vector).linear(), vector) < 1e-6f) {
            value = Color::fromLinear(vector).hex();
        } else if (uniform.shaderType() == "vec3") {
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
        const Scene& scene = *m_compiled.scene;
        const ScreenExport screen(m_compiled, camera);
        const glm::mat4 head = m_compiled.headOffset();
        m_look = {{"camera",
                   {{"eye", vectorToJson(camera.eye)},
                    {"target", vectorToJson(camera.target)},
                    {"fov", camera.fov},
                    {"ortho", camera.orthoHeight},
                    {"clip", {clip.x, clip.y}}}},
                  {"bounds", {{"centre", vectorToJson(scene.bounds.centre())}, {"radius", m_compiled.bounds.radius()}}},
                  {"head",
                   {{"bone", scene.head.bone < 0 ? Json() : Json(m_compiled.headBone())},
                    {"offset", std::vector(glm::value_ptr(head), glm::value_ptr(head) + 16)}}},
                  {"showsThroughHair", m_compiled.showsThroughHair()},
                  {"lights", Json::array()},
                  {"materials", Json::object()},
                  {"draws", Json::array()},
                  {"background", describe(m_compiled.backgroundBindings)},
                  {"screen", screen.plan}};
        m_look["screen"]["values"] = valuesOf(screen.values);
        for (const auto& [name, source] : screen.sources.asKeyValueRange()) {
            m_shaders[m_shaderNames.take(name)] = source;
        }
        addShader("background", "background.frag", m_compiled.background, m_compiled.backgroundBindings);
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

        QString shaders = "// Printed from the same functions as Celsmith's viewport.\nexport default {\n";
        for (auto [name, source] : m_shaders.asKeyValueRange()) {
            shaders += QString("\n'%1': /* glsl */ `\n%2`,\n").arg(name, source.replace('`', '\''));
        }
        m_made.files["shaders.js"] = (shaders + "};\n").toUtf8();
        for (const char* file : {"celsmith.js", "materials.js", "screen.js", "page.js", "index.html", "README.md"}) {
            m_made.files[file] = templateText(file).toUtf8();
        }
        m_made.starterFiles["package.json"] = templateText("package.json").toUtf8();
        return m_made;
    }

private:
    /// Gives the name of each draw's placeholder material.
    QStringList addDraws() {
        UniqueNames names;
        QStringList materials;
        for (const CompiledMaterial& material : m_compiled.materials) {
            materials << names.take(materialName(material));
            addMaterial(materials.last(), material);
        }
        QStringList placeholders;
        for (size_t i = 0; i < m_compiled.draws.size(); ++i) {
            const Draw& draw = m_compiled.draws[i];
            const QString& material = materials[qsizetype(draw.material)];
            const QString& original = m_compiled.materials[draw.material].modelMaterial;
            Json entry{{"name", material + '#' + QString::number(i + 1)},
                       {"material", material},
                       {"id", m_compiled.idOf(i)},
                       {"scale", draw.instance.scale()}};
            placeholders << entry["name"].get<QString>();
            m_look["draws"].push_back(entry);

            const bool isFirst = std::ranges::find(m_compiled.draws, draw.material, &Draw::material) ==
                                 m_compiled.draws.begin() + qsizetype(i);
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
        json["surface"] = Json::array({addShader("mesh.vert", "mesh.vert", {}, {}),
                                       addShader(family + ".frag", "mesh.frag", plan.surface, plan.bindings)});
        if (!plan.hullVertex.isEmpty()) {
            json["hull"] = Json::array({addShader(family + "_hull.vert", "mesh.vert", plan.hullVertex, plan.bindings),
                                        addShader(family + "_hull.frag", "mesh.frag", plan.hullPixel, plan.bindings)});
        }
        json.update({{"blended", plan.alphaMode == AlphaMode::Blend},
                     {"cutout", plan.alphaMode == AlphaMode::Cutout},
                     {"twoSided", plan.twoSided},
                     {"writesDepth", plan.writesDepth},
                     {"queueOffset", plan.queueOffset},
                     {"castsShadow", plan.castsShadow},
                     {"takesShadows", plan.takesShadows},
                     {"isBackdrop", plan.isBackdrop},
                     {"isHair", material.isHair},
                     {"throughOpacity", plan.throughOpacity}});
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
        return {{"values", valuesOf(bindings.uniforms)}, {"textures", textures}};
    }

    /// Gives the name under which that source is kept.
    QString addShader(const QString& wanted, const QString& file, const Program& program, const Bindings& bindings) {
        QMap<QString, QString> parts = templateParts(program, m_compiled.screen);
        parts["discard"] = parts.contains("cutoff")
                               ? fillTemplate("    if ({{alpha}} < {{cutoff}}) {\n        discard;\n    }\n", parts)
                               : "";
        if (program.results.contains("overfill")) {
            parts["discard"] += fillTemplate("    if ({{overfill}} > 0.0) {\n        discard;\n    }\n", parts);
        }
        parts["alpha"] = parts.contains("cutoff") ? "1.0" : parts["alpha"];
        parts.insert({{"variables", templateText("variables.glsl")},
                      {"varyings", everyVarying() + templateText("uniforms.glsl")}});
        const QString body = fillTemplate(templateText(file), parts);
        QString declarations = functionsCalledBy(body) + '\n';
        const Bindings used = bindings.usedBy(identifiersIn(body));
        for (const Uniform& uniform : used.uniforms) {
            declarations += QString("uniform %1 %2; // %3\n")
                                .arg(uniform.shaderType(), uniform.name, uniform.port.help)
                                .replace(" // \n", "\n");
        }
        for (const Sampler& sampler : used.samplers) {
            declarations += QString("uniform sampler2D %1;\n").arg(sampler.name);
        }
        const QString source = fillTemplate(body, {{"declarations", declarations}});
        if (m_shaders.key(source).isEmpty()) {
            m_shaders[m_shaderNames.take(wanted)] = source;
        }
        return m_shaders.key(source);
    }

    const CompiledScene& m_compiled;
    Export m_made;
    Json m_look;
    QMap<QString, QString> m_shaders;
    std::map<std::shared_ptr<const Image>, QString> m_textures;
    UniqueNames m_shaderNames;
    UniqueNames m_textureNames;
};

} // namespace

Result<Export> exportThree(const ExportRequest& request) {
    return ThreeWriter(request.compiled).write(request.camera, request.clipRange());
}

} // namespace celsmith
