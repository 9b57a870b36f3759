#include "core/export/three/three.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/export/common/descriptions.h"
#include "core/export/common/game_ids.h"
#include "core/export/common/material_names.h"
#include "core/export/common/model_alone.h"
#include "core/export/common/screen_export.h"
#include "core/export/common/texture_files.h"
#include "core/export/common/variant_scenes.h"
#include "core/export/three/shaders.h"
#include "core/nodes/value_json.h"

namespace celsmith {
namespace {

QString templateText(const QString& file) {
    return builtInText("resources/export/three/" + file);
}

/// For each variant, those of its values that are not the same in all that have them.
Json differingValues(const std::vector<Json>& values) {
    Json states = Json::array();
    for (const Json& own : values) {
        Json& state = states.emplace_back(Json::object());
        for (const auto& [name, value] : own.items()) {
            if (std::ranges::any_of(values,
                                    [&](const Json& other) { return other.contains(name) && other[name] != value; })) {
                state[name] = value;
            }
        }
    }
    return states;
}

Json lightState(const Light& light) {
    Json state = describeLight(light);
    state.update({{"color", light.color.hex()},
                  {"azimuth", std::atan2(light.toLight.x, light.toLight.z)},
                  {"elevation", std::asin(std::clamp(light.toLight.y, -1.0f, 1.0f))}});
    return state;
}

class ThreeWriter {
public:
    explicit ThreeWriter(const VariantScenes& variants) : m_variants(variants), m_compiled(variants.geometry) {}

    Export write(const ExportRequest& request) {
        const Camera& camera = request.camera;
        m_look = {{"camera", describeCamera(camera, request.clipRange())},
                  {"bounds",
                   {{"pivot", vectorToJson(m_compiled.subject().centre())},
                    {"centre", vectorToJson(m_compiled.bounds().centre())},
                    {"radius", m_compiled.bounds().radius()}}},
                  {"shownVariant", m_variants.shown},
                  {"heads", Json::array()},
                  {"lights", Json::array()},
                  {"materials", Json::object()},
                  {"draws", Json::array()}};
        addScreens(camera);
        for (const HeadFrame& head : m_compiled.heads()) {
            m_look["heads"].push_back(describeHead(head));
        }
        for (const VariantLight& light : lightsOfVariants(m_variants, camera)) {
            std::vector<Json> states;
            std::ranges::transform(light, std::back_inserter(states), [](const std::optional<Light>& state) {
                return state ? lightState(*state) : Json{{"intensity", 0}};
            });
            m_look["lights"].push_back(
                {{"state", lightState(shownLight(light, m_variants.shown))}, {"states", differingValues(states)}});
        }
        const QStringList placeholders = addDraws();
        m_made.files["model.glb"] = glbAt("model.glb", m_compiled.withoutGround(), placeholders, request, m_made);
        if (const std::optional<VariantDraw> ground = m_variants.ground()) {
            addGround(*ground, placeholders.size() + 1);
        }
        m_look["stepped"] = m_stepped;
        m_made.files["look.js"] = "// The values of a Celsmith look.\nexport default " + printJson(m_look);
        m_made.files["shaders.js"] = m_shaders.print();
        for (const char* file : {"celsmith.js", "lights.js", "materials.js", "screen.js", "frame_parts.js", "behind.js",
                                 "variants.js", "live.js", "page.js", "index.html", "README.md"}) {
            m_made.files[file] = templateText(file).toUtf8();
        }
        m_made.files["frame.js"] =
            Template::builtIn("resources/export/three/frame.txt")
                .fill({{"frame_constants", listFrameConstants(Host::named("three"), "    %1: %2,\n")}})
                .toUtf8();
        m_made.starterFiles["package.json"] = templateText("package.json").toUtf8();
        m_made.files.insert(m_textures.files());
        return m_made;
    }

private:
    /// Notes those that a blend switches half way.
    Json valuesOf(const std::vector<Uniform>& uniforms, const CompiledScene& compiled) {
        Json values = Json::object();
        for (const Uniform& uniform : uniforms) {
            const glm::vec3 vector = uniform.source.in(compiled);
            const bool fitsHex = uniform.port.type == PortType::Color &&
                                 glm::distance(Color::fromLinear(vector).linear(), vector) < 1e-6f;
            values[uniform.name.toStdString()] =
                fitsHex ? Json(Color::fromLinear(vector).hex()) : describeValue(uniform, compiled);
            if (uniform.port.type == PortType::Choice || uniform.port.step > 0) {
                m_stepped.insert(uniform.name.toStdString());
            }
        }
        return values;
    }

    /// Variants whose chains and backgrounds differ only in values share one.
    void addScreens(const Camera& camera) {
        std::vector<Json> values;
        std::vector<Json> backgrounds;
        for (const auto& [name, compiled] : std::views::zip(m_variants.names, m_variants.scenes)) {
            values.push_back(valuesOf(screenUniforms(planScreenInGame(compiled.look)), compiled));
            backgrounds.push_back(valuesOf(compiled.plan->backgroundBindings.uniforms, compiled));
            m_look["variants"].push_back({{"name", name}, {"ambient", describeAmbient(compiled.look)}});
        }
        QList<Json> known;
        for (const size_t variant : m_variants.inOrder()) {
            const CompiledScene& compiled = m_variants.scenes[variant];
            const ScenePlan& plan = *compiled.plan;
            const ScreenPlan chain = planScreenInGame(compiled.look);
            Json screen = describeScreen(compiled, chain, camera);
            screen["appId"] = addGameIds(screen["tables"], compiled);
            screen.update({{"gather", m_shaders.addPlain("gather.frag", putsBackGameFog(compiled.look))},
                           {"standIn", m_shaders.addPlain("stand_in.glsl")},
                           {"distance", glm::distance(camera.eye, camera.target)}});
            screen["background"] = {{"shader", m_shaders.addBackground(plan.background, plan.backgroundBindings)},
                                    {"textures", m_textures.add(plan.backgroundBindings)}};
            for (const Host::Supply& constant : Host::named("three").frameConstants) {
                screen["constants"].push_back(constant.name);
            }
            for (size_t i = 0; i < chain.passes.size(); ++i) {
                screen["passes"][i]["shader"] = m_shaders.addScreenPass(chain.passes[i]);
            }
            if (!known.contains(screen)) {
                known << screen;
                Json& added = m_look["screens"].emplace_back(screen);
                added.update({{"values", values[variant]}, {"states", differingValues(values)}});
                added["background"].update(
                    {{"values", backgrounds[variant]}, {"states", differingValues(backgrounds)}});
            }
            m_look["variants"][variant]["screen"] = known.indexOf(screen);
        }
    }

    /// Gives the name of its placeholder material.
    QString addDraw(const VariantDraw& draw, qsizetype number) {
        std::vector<std::optional<size_t>> materials;
        for (const auto& [index, compiled] : std::views::zip(draw, m_variants.scenes)) {
            materials.push_back(index.transform([&](size_t own) { return compiled.draws()[own].material; }));
        }
        QStringList& names = m_namesByMaterials[materials];
        names = names.isEmpty() ? addMaterials(materials) : names;
        QString placeholder = names[qsizetype(m_variants.shown)] + '#' + QString::number(number);
        const auto [first, firstDraw] = m_variants.firstWith(draw);
        Json entry{{"name", placeholder}, {"number", number}, {"scale", first.draws()[firstDraw].instance.scale()}};
        for (const auto& [name, own, compiled] : std::views::zip(names, draw, m_variants.scenes)) {
            entry["variants"].push_back(
                {{"material", name}, {"id", own ? compiled.idOf(*own) : first.idOf(firstDraw)}});
        }
        m_look["draws"].push_back(entry);
        return placeholder;
    }

    /// Those of model.glb, and again under the model's own names. Gives the name of each one's placeholder material.
    QStringList addDraws() {
        QStringList placeholders;
        auto notYetNamed = mainUses(m_compiled);
        for (size_t i = 0; i < m_compiled.draws().size(); ++i) {
            if (!m_compiled.draws()[i].cut) {
                continue;
            }
            placeholders << addDraw(m_variants.drawsOf[i], placeholders.size() + 1);
            if (const QString& original = m_compiled.materialOf(i).modelMaterial;
                notYetNamed.value(original) == &m_compiled.materialOf(i)) {
                notYetNamed.remove(original);
                Json entry = m_look["draws"].back();
                entry["name"] = original;
                entry.erase("number");
                m_look["draws"].push_back(entry);
            }
        }
        return placeholders;
    }

    void addGround(const VariantDraw& ground, qsizetype number) {
        std::vector<Json> states;
        for (const auto& [draw, compiled] : std::views::zip(ground, m_variants.scenes)) {
            Json& state = states.emplace_back(Json{{"visible", draw.has_value()}});
            if (draw) {
                state["radius"] = compiled.draws()[*draw].instance.scale();
            }
        }
        const auto [first, draw] = m_variants.firstWith(ground);
        const Instance& disc = first.draws()[draw].instance;
        const QString name = addDraw(ground, number);
        m_look["ground"] = {{"name", name},
                            {"centre", vectorToJson(glm::vec3(disc.transform[3]))},
                            {"radius", disc.scale()},
                            {"states", differingValues(states)}};
    }

    /// From one material of each variant. Gives the name of each; those that differ only in values share one.
    QStringList addMaterials(const std::vector<std::optional<size_t>>& materials) {
        std::vector<Json> values;
        for (const auto& [index, compiled] : std::views::zip(materials, m_variants.scenes)) {
            values.push_back(index ? valuesOf(compiled.materials()[*index].plan.bindings.uniforms, compiled)
                                   : Json::object());
        }
        QStringList names(m_variants.names.size());
        std::map<Json, QString> known;
        for (const size_t variant : m_variants.inOrder()) {
            const CompiledScene& compiled = m_variants.scenes[variant];
            const std::optional<size_t> index = materials[variant];
            if (!index) {
                continue;
            }
            Json json = describe(compiled.materials()[*index], compiled);
            QString& name = known[json];
            if (name.isEmpty()) {
                name = m_materialNames.take(materialName(compiled.materials()[*index]));
                json.update({{"values", values[variant]}, {"states", differingValues(values)}});
                m_look["materials"][name.toStdString()] = json;
            }
            names[qsizetype(variant)] = name;
        }
        // A variant that lacks the ground hides it, in whatever material.
        std::ranges::replace(names, QString(), known.begin()->second);
        return names;
    }

    /// All but its values.
    Json describe(const CompiledMaterial& material, const CompiledScene& compiled) {
        const MaterialPlan& plan = material.plan;
        const QString family = familyName(material);
        Json json{{"textures", m_textures.add(plan.bindings)}};
        const auto shadersOf = [&](const QString& suffix, const Program& vertex, const Program& pixel) {
            const QStringList names =
                m_shaders.addMesh(family + suffix, vertex, pixel, plan.bindings, plan.takesOwnShadow);
            return Json::array({names[0], names[1]});
        };
        for (const MeshPass& pass : passesOf(material, *compiled.plan)) {
            json["passes"].emplace_back(describePass(pass, plan))["shaders"] =
                pass.kind == MeshPass::Kind::Hull          ? shadersOf("_hull", plan.hullVertex, plan.hullPixel)
                : pass.kind == MeshPass::Kind::FringeDepth ? shadersOf("_depth", plan.surfaceVertex, plan.cutout)
                                                           : shadersOf({}, plan.surfaceVertex, plan.surface);
        }
        if (!plan.cutout.isEmpty() || !plan.casterVertex.isEmpty()) {
            json["shadow"] = shadersOf("_depth", plan.casterVertex, plan.cutout);
        }
        if (plan.readsDepthBehind()) {
            json["readsBehind"] = true;
        }
        json.update({{"head", material.model}, {"castsShadow", plan.castsShadow}, {"takesShadows", plan.takesShadows}});
        return json;
    }

    const VariantScenes& m_variants;
    const CompiledScene& m_compiled;
    Export m_made;
    Json m_look;
    three::Shaders m_shaders;
    TextureFiles m_textures;
    UniqueNames m_materialNames;
    std::map<std::vector<std::optional<size_t>>, QStringList> m_namesByMaterials;
    std::set<std::string> m_stepped;
};

} // namespace

Result<Export> exportThree(const ExportRequest& request) {
    return compileVariants(request).transform(
        [&](const VariantScenes& variants) { return ThreeWriter(variants).write(request); });
}

} // namespace celsmith
