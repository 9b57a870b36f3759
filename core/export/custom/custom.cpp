#include "core/export/custom/custom.h"

#include "core/base/files.h"
#include "core/export/common/descriptions.h"
#include "core/export/common/game_ids.h"
#include "core/export/common/glb_writer.h"
#include "core/export/common/material_names.h"
#include "core/export/common/screen_export.h"
#include "core/export/common/texture_files.h"
#include "core/export/common/variant_scenes.h"
#include "core/export/custom/inputs.h"
#include "core/export/custom/shaders.h"
#include "core/nodes/value_json.h"
#include "core/shot/model_setup.h"

namespace celsmith {
namespace {

/// Of look.json. It goes up when a reader of the last would misread it.
constexpr int lookJsonVersion = 1;

Json describeBall(const Bounds& bounds) {
    return {{"centre", describeVector(bounds.centre())}, {"radius", describeNumber(bounds.radius())}};
}

Json describeParameter(const Uniform& uniform) {
    const Port& port = uniform.port;
    Json about{{"type", uniform.type().name()},
               {"kind", portTypeNames()[int(port.type)]},
               {"group", uniform.group},
               {"label", port.label.isEmpty() ? labelOf(port.id) : port.label}};
    if (!port.help.isEmpty()) {
        about["help"] = port.help;
    }
    if (!port.unit.isEmpty()) {
        about["unit"] = port.unit;
    }
    if (port.type == PortType::Choice) {
        about["choices"] = port.choices;
    }
    // What follows from the model or the rig has no limits.
    if (port.type == PortType::Number && uniform.source.node) {
        about["slider"] = {numberToJson(port.sliderRange.x), numberToJson(port.sliderRange.y)};
        // A port that the compiler made may state only its slider.
        if (port.range.y >= port.sliderRange.y) {
            about["range"] = {numberToJson(port.range.x), numberToJson(port.range.y)};
        }
    }
    return about;
}

Json describeLights(const CompiledScene& compiled, const Camera& camera) {
    Json lights = Json::array();
    for (const Light& light : compiled.lights(camera)) {
        lights.emplace_back(describeLight(light))
            .update({{"color", describeVector(light.color.linear())},
                     {"toLight", describeVector(light.toLight)},
                     {"coneCosine", std::cos(light.halfAngle)}});
    }
    return lights;
}

/// Leaves room for a few of the game's own.
size_t lightSlotsFor(const VariantScenes& variants) {
    return std::ranges::fold_left(variants.scenes, size_t(8), [](size_t most, const CompiledScene& compiled) {
        return std::max(most, compiled.lights({}).size());
    });
}

/// The glTF node of a model's head bone. Names may repeat, but the nodes of objects are in their order, after the top.
Json headNode(const Scene& scene, size_t model, const Json& nodes) {
    const int bone = ownScene(scene, model).head.bone;
    if (bone < 0) {
        return {};
    }
    const int object = bone + (scene.models.empty() ? 0 : scene.models[model].firstObject);
    const QString& name = scene.objects[size_t(object)].name;
    auto earlier = std::ranges::count(scene.objects | std::views::take(object), name, &SceneObject::name);
    for (size_t node = 1; node < nodes.size(); ++node) {
        if (nodes[node]["name"].get<QString>() == name && earlier-- == 0) {
            return node;
        }
    }
    return {};
}

class CustomWriter {
public:
    CustomWriter(const VariantScenes& variants, const ExportRequest& request)
        : m_variants(variants), m_geometry(variants.geometry), m_request(request), m_shaders(lightSlotsFor(variants)) {}

    Export write() {
        GltfFile model = writeGltf(m_geometry, placeholders());
        Json variants = Json::array();
        for (size_t variant = 0; variant < m_variants.scenes.size(); ++variant) {
            variants.push_back(describeVariant(variant));
        }
        const Json look{{"version", lookJsonVersion},
                        {"camera", describeCamera(m_request.camera, m_request.clipRange())},
                        {"bounds", describeBall(m_geometry.bounds())},
                        {"heads", describeHeads(model.json)},
                        {"draws", describeDraws(model.json)},
                        {"shownVariant", m_variants.shown},
                        {"variants", variants},
                        {"parameters", m_parameters}};
        Export made{.files = {{"model.glb", model.toGlb()},
                              {"look.json", printJson(look)},
                              {"contract.json", printJson(custom::describeContract())},
                              {"README.md", builtInText("resources/export/custom/README.md").toUtf8()}}};
        made.files.insert(m_shaders.files());
        made.files.insert(m_textures.files());
        return made;
    }

private:
    /// Each draw has a glTF material of its own, whose index is the draw's.
    QStringList placeholders() const {
        QStringList names;
        for (size_t draw = 0; draw < m_geometry.draws().size(); ++draw) {
            const CompiledMaterial& material = m_variants.shownScene().materialOf(m_variants.shownDraw(draw));
            names << materialName(material) + '#' + QString::number(draw);
        }
        return names;
    }

    Json describeDraws(const Json& gltf) const {
        Json draws = Json::array();
        for (size_t node = 0; node < gltf["nodes"].size(); ++node) {
            const Json& mesh = member(gltf["nodes"][node], "mesh");
            if (mesh.is_null()) {
                continue;
            }
            const Json& primitives = gltf["meshes"][mesh.get<size_t>()]["primitives"];
            for (size_t primitive = 0; primitive < primitives.size(); ++primitive) {
                const auto draw = primitives[primitive]["material"].get<size_t>();
                const Instance& instance = m_geometry.draws()[draw].instance;
                draws[draw] = {{"node", node},
                               {"mesh", mesh},
                               {"primitive", primitive},
                               {"head", m_geometry.materialOf(draw).model},
                               {"scale", describeNumber(float(instance.scale()))},
                               {"isMirrored", glm::determinant(glm::dmat3(instance.transform)) < 0}};
            }
        }
        return draws;
    }

    Json describeHeads(const Json& gltf) const {
        Json heads = Json::array();
        for (const HeadFrame& head : m_geometry.heads()) {
            const Json node = headNode(*m_geometry.scene, heads.size(), gltf["nodes"]);
            heads.emplace_back(describeHead(head)).update({{"node", node}, {"toWorld", describeMatrix(head.toWorld)}});
        }
        return heads;
    }

    /// Whole, so that a reader need not merge it with another.
    Json describeVariant(size_t variant) {
        const CompiledScene& compiled = m_variants.scenes[variant];
        Json draws = Json::array();
        Json materials = Json::object();
        QMap<size_t, QString> names;
        UniqueNames unique;
        for (const auto& holders : m_variants.drawsOf) {
            const std::optional<size_t> draw = holders[variant];
            if (!draw) {
                draws.push_back(nullptr);
                continue;
            }
            QString& name = names[compiled.draws()[*draw].material];
            if (name.isEmpty()) {
                name = unique.take(materialName(compiled.materialOf(*draw)));
                materials[name.toStdString()] = describeMaterial(compiled.materialOf(*draw), compiled);
            }
            draws.push_back({{"material", name}, {"id", numberToJson(compiled.idOf(*draw))}});
        }
        return {{"name", m_variants.names[qsizetype(variant)]},
                {"draws", draws},
                {"materials", materials},
                {"lights", describeLights(compiled, m_request.camera)},
                {"ambient", describeAmbient(compiled.look)},
                {"screen", describeChain(compiled)},
                {"background", describeBackground(compiled)}};
    }

    Json describeMaterial(const CompiledMaterial& material, const CompiledScene& compiled) {
        const MaterialPlan& plan = material.plan;
        const QString family = familyName(material);
        Json passes = Json::array();
        for (const MeshPass& pass : passesOf(material, *compiled.plan)) {
            passes.emplace_back(describePass(pass, plan))["shaders"] =
                m_shaders.addMeshPass(family, plan, pass.kind, compiled.screen().buffers);
        }
        return {{"lookMaterial", material.lookMaterial},
                {"modelMaterial", material.modelMaterial},
                {"passes", passes},
                {"shadowCaster", plan.castsShadow ? m_shaders.addShadowCaster(family, plan) : Json()},
                {"values", addValues(plan.bindings.uniforms, compiled)},
                {"textures", m_textures.add(plan.bindings)}};
    }

    Json describeChain(const CompiledScene& compiled) {
        const ScreenPlan& chain = compiled.screen();
        Json screen = describeScreen(compiled, chain, m_request.camera);
        screen["appId"] = addGameIds(screen["tables"], compiled);
        for (size_t i = 0; i < chain.passes.size(); ++i) {
            screen["passes"][i]["shaders"] = m_shaders.addScreenPass(chain.passes[i]);
        }
        screen["values"] = addValues(screenUniforms(chain), compiled);
        return screen;
    }

    Json describeBackground(const CompiledScene& compiled) {
        const ScenePlan& plan = *compiled.plan;
        const QString picture =
            plan.screen.passes.empty() ? contract().buffers.front().sampler() : plan.screen.passes.back().target;
        return {{"shaders", m_shaders.addDisplay(plan, picture)},
                {"reads", Json::array({picture})},
                {"values", addValues(plan.backgroundBindings.uniforms, compiled)},
                {"textures", m_textures.add(plan.backgroundBindings)}};
    }

    /// Those that the engine does not work out for itself.
    Json addValues(const std::vector<Uniform>& uniforms, const CompiledScene& compiled) {
        Json values = Json::object();
        for (const Uniform& uniform : uniforms) {
            if (const std::string name = uniform.name.toStdString();
                !custom::engineInputs()["uniforms"].contains(name)) {
                values[name] = describeValue(uniform, compiled);
                m_parameters[name] = describeParameter(uniform);
            }
        }
        return values;
    }

    const VariantScenes& m_variants;
    const CompiledScene& m_geometry;
    const ExportRequest& m_request;
    custom::Shaders m_shaders;
    TextureFiles m_textures;
    Json m_parameters = Json::object();
};

} // namespace

Result<Export> exportCustom(const ExportRequest& request) {
    return compileVariants(request).transform(
        [&](const VariantScenes& variants) { return CustomWriter(variants, request).write(); });
}

} // namespace celsmith
