#include "core/export/unreal/unreal.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/compile/host/host.h"
#include "core/compile/host/needs.h"
#include "core/compile/programs/binder.h"
#include "core/export/common/glb_writer.h"
#include "core/export/common/image_files.h"
#include "core/export/common/material_names.h"
#include "core/export/unreal/custom_code.h"
#include "core/nodes/value_json.h"

namespace celsmith {
namespace {

using namespace unreal;

/// Unreal is left-handed with Z up, and its glTF importer swaps Y and Z.
Json swapped(glm::vec3 vector, float scale = 1) {
    return vectorToJson(glm::vec3(vector.x, vector.z, vector.y) * scale);
}

constexpr float centimetres = 100;

class UnrealWriter {
public:
    explicit UnrealWriter(const ExportRequest& request)
        : m_request(request), m_compiled(request.compiled.withoutGround()) {}

    Export write() {
        m_look = {{"name", plainName(m_request.name, "look")},
                  {"materials", Json::object()},
                  {"instances", Json::object()},
                  {"screen", Json::array()}};
        addRig();
        addSurfaces();
        addScreen();
        m_made.files["look.json"] = printJson(m_look);
        for (const char* file : {"apply_look.py", "celsmith_materials.py", "README.md"}) {
            m_made.files[file] = fromTemplate(file).toUtf8();
        }
        return m_made;
    }

private:
    void addRig() {
        const Camera& camera = m_request.camera;
        const double aspect = double(m_request.size.width()) / m_request.size.height();
        m_look["camera"] = {
            {"eye", swapped(camera.eye, centimetres)},
            {"forward", swapped(glm::normalize(camera.target - camera.eye))},
            {"horizontal_fov", glm::degrees(2 * std::atan(std::tan(glm::radians(camera.fov) / 2) * aspect))},
            {"aspect", aspect},
            {"ortho_width", camera.orthoHeight * aspect * centimetres}};
        m_look["lights"] = Json::array();
        const std::vector<Light> lights = m_compiled.lights(camera);
        for (const Light& light : lights) {
            m_look["lights"].push_back({{"name", light.name},
                                        {"kind", std::array{"sun", "point", "spot"}[size_t(light.kind)]},
                                        {"color", vectorToJson(light.color.linear())},
                                        {"intensity", light.intensity},
                                        {"position", swapped(light.position, centimetres)},
                                        {"forward", swapped(-light.toLight)},
                                        {"range", light.range * centimetres},
                                        {"half_angle", glm::degrees(light.halfAngle)},
                                        {"softness", light.coneSoftness},
                                        {"shadows", light.castsShadow}});
        }
        const auto sun = std::ranges::find(lights, LightKind::Sun, &Light::kind);
        const Light key = sun != lights.end() ? *sun : lights.empty() ? Light() : lights.front();
        const Bounds bounds = m_compiled.subject();
        Binder binder(m_compiled.look, nullptr);
        binder.uniform("key", {.id = "color", .type = PortType::Color}, {{key.color.linear() * key.intensity, 0}});
        binder.constant("key", {.id = "direction", .type = PortType::Vector}, glm::dvec3(key.toLight));
        binder.constant("scene", {.id = "centre", .type = PortType::Vector}, glm::dvec3(bounds.centre()));
        binder.constant("scene", {.id = "radius", .sliderRange = {0, 100}}, double(bounds.radius()));
        binder.constant("scene", {.id = "focus", .type = PortType::Vector}, camera.target);
        m_shared = binder.bindings;
    }

    void addSurfaces() {
        UniqueNames names;
        QStringList named;
        for (const CompiledMaterial& material : m_compiled.materials()) {
            const MaterialPlan& plan = material.plan;
            const QString family = familyName(material);
            const QString name = named.emplace_back(names.take(materialName(material)));
            if (plan.isBackdrop) {
                continue;
            }
            Bindings bindings = plan.bindings;
            bindings.uniforms.append_range(m_shared.uniforms);
            // Lit alone is the engine's own shading, which the cel nodes of the screen chain then restyle.
            const char* blend = std::array{"opaque", "masked", "translucent"}[size_t(plan.alphaMode)];
            addInstance(name, family,
                        {{"kind", plan.isPhysical ? "lit" : "toon"}, {"blend", blend}, {"two_sided", plan.twoSided}},
                        {{"pixel", pixelCode(plan.surface, bindings, plan.isPhysical)}});
            if (!plan.hullVertex.isEmpty()) {
                m_look["hulls"][name.toStdString()] = names.take(name + "_hull");
                addInstance(m_look["hulls"][name.toStdString()], family + "_hull",
                            {{"kind", "hull"}, {"blend", "masked"}, {"two_sided", true}},
                            {{"pixel", pixelCode(plan.hullPixel, bindings)},
                             {"offset", hullOffsetCode(plan.hullVertex, bindings)}});
            }
        }
        QStringList materials;
        for (const Draw& draw : m_compiled.draws()) {
            materials << named[qsizetype(draw.material)];
        }
        for (const auto& [name, material] : replacementsByName(m_compiled, materials).asKeyValueRange()) {
            m_look["replacements"][name.toStdString()] = material;
        }
        m_made.files["model.glb"] = writeGltf(m_compiled, materials).toGlb();
    }

    /// Each object gets a stencil value, by which the chain finds its masks and line style.
    void addScreen() {
        constexpr size_t mostStencils = 255;
        std::vector<size_t> draws;
        for (size_t i = 0; i < m_compiled.draws().size() && draws.size() < mostStencils; ++i) {
            const std::string object =
                m_compiled.scene->objects[size_t(m_compiled.draws()[i].instance.object)].name.toStdString();
            if (!m_look["stencils"].contains(object)) {
                draws.push_back(i);
                m_look["stencils"][object] = draws.size();
            }
        }
        UniqueNames names;
        for (const Node* node : activeChain(m_compiled.look)) {
            const auto isDropped = [](const QString& need) { return Host::named("unreal").losses[need].isDropped; };
            if (!node->has(Trait::StartsChain) &&
                std::ranges::none_of(needsOf(m_compiled.look, *node).keys(), isDropped)) {
                const QString name = names.take("screen-" + node->type->id);
                addInstance(
                    name, name, {{"kind", "screen"}},
                    {{"pixel", screenCode(planOnTheSpot(m_compiled.look, *node), m_compiled, draws, m_shared)}});
                m_look["screen"].push_back(name);
            }
        }
    }

    /// Instances whose material would be the same share it.
    void addInstance(const QString& name, const QString& family, Json material,
                     const QMap<QString, CustomCode>& codes) {
        Json instance{{"values", Json::object()}, {"textures", Json::object()}};
        for (const auto& [stage, code] : codes.asKeyValueRange()) {
            QString& file = m_codeFiles[code.text];
            if (file.isEmpty()) {
                file = "hlsl/" + m_codeNames.take(family + '_' + stage) + ".hlsl";
                m_made.files[file] = code.text.toUtf8();
            }
            material[stage.toStdString()] = {{"file", file}, {"inputs", describe(code.inputs, instance)}};
        }
        QString& parent = m_materials[QString::fromStdString(material.dump())];
        parent = parent.isEmpty() ? m_materialNames.take(family) : parent;
        m_look["materials"][parent.toStdString()] = material;
        instance["parent"] = parent;
        m_look["instances"][name.toStdString()] = instance;
    }

    /// Gives the parameters, and puts their values in `instance`.
    Json describe(const Bindings& bindings, Json& instance) {
        Json inputs = Json::object();
        for (const Uniform& uniform : bindings.uniforms) {
            const bool isVector = uniform.type() == vec3Type;
            const glm::vec3 value = uniform.source.in(m_compiled);
            const Port& port = uniform.port;
            const double highest = port.type == PortType::Choice ? double(port.choices.size() - 1) : port.sliderRange.y;
            inputs[uniform.name.toStdString()] = {{"type", isVector ? "vector" : "scalar"},
                                                  {"group", uniform.group},
                                                  {"help", port.help},
                                                  {"range", {port.sliderRange.x, highest}}};
            instance["values"][uniform.name.toStdString()] = isVector ? vectorToJson(value) : numberToJson(value.x);
        }
        for (const Sampler& sampler : bindings.samplers) {
            QString& file = m_textures[{sampler.image, sampler.isColor, sampler.repeats, sampler.nearest}];
            if (file.isEmpty()) {
                file = "textures/" + m_textureNames.take(plainName(sampler.image->name, "texture")) + ".png";
                m_made.files[file] = fileOf(sampler.image);
                m_look["textures"][file.toStdString()] = {
                    {"srgb", sampler.isColor}, {"repeats", sampler.repeats}, {"nearest", sampler.nearest}};
            }
            inputs[sampler.name.toStdString()] = {
                {"type", "texture"}, {"group", sampler.group}, {"srgb", sampler.isColor}};
            instance["textures"][sampler.name.toStdString()] = file;
        }
        return inputs;
    }

    const ExportRequest& m_request;
    CompiledScene m_compiled;
    Export m_made;
    Json m_look;
    Bindings m_shared;
    QMap<QString, QString> m_codeFiles;
    QMap<QString, QString> m_materials;
    std::map<std::tuple<std::shared_ptr<const Image>, bool, bool, bool>, QString> m_textures;
    UniqueNames m_codeNames;
    UniqueNames m_materialNames;
    UniqueNames m_textureNames;
};

} // namespace

Result<Export> exportUnreal(const ExportRequest& request) {
    return UnrealWriter(request).write();
}

} // namespace celsmith
