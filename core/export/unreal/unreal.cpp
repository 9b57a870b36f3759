#include "core/export/unreal/unreal.h"

#include "core/base/files.h"
#include "core/export/common/glb_writer.h"
#include "core/export/common/material_names.h"
#include "core/export/common/model_alone.h"
#include "core/export/common/screen_export.h"
#include "core/export/unreal/materials.h"
#include "core/export/unreal/rig.h"
#include "core/export/unreal/screen_passes.h"

namespace celsmith {
namespace {

using namespace unreal;

constexpr double codeSteps = 255;

/// Of the folder and the tags in a project. An ASCII name is kept plain, since existing projects refer to that folder.
QString nameInProject(const QString& name) {
    const bool isAscii = std::ranges::all_of(name, [](QChar letter) { return letter.unicode() < 128; });
    return isAscii ? plainName(name, "look") : "look_" + distinctName(name);
}

class UnrealWriter {
public:
    UnrealWriter(const ExportRequest& request, const VariantScenes& variants, const std::vector<ScreenPlan>& chains,
                 const DrawIds& ids)
        : m_request(request), m_variants(variants), m_chains(chains), m_ids(ids),
          m_collection(variants, request.camera), m_materials(m_made, request.isLossless) {}

    Result<Export> write() {
        const CompiledScene& shot = m_variants.geometry;
        Json look{{"name", nameInProject(m_request.name)},
                  {"first_release_name", plainName(m_request.name, "look")},
                  {"shown_variant", m_variants.shown},
                  {"variants", std::vector<Json>(m_chains.size())},
                  {"camera", describeCamera(m_request.camera, m_request.size)},
                  {"shadow_map_size", shadowMapSize},
                  {"models", Json::array()}};
        const QStringList names = modelFileNames(*shot.scene);
        for (size_t model = 0; model < size_t(names.size()); ++model) {
            if (const ModelAlone alone = modelAlone(shot, model); !alone.drawsInShot.empty()) {
                Json& added = look["models"].emplace_back(addModel(plainName(names[qsizetype(model)], "model"), alone));
                added.update(describePlacement(placementOf(setupOf(shot.look, *shot.scene, model))));
            }
        }
        for (const size_t variant : m_variants.inOrder()) {
            look["variants"][variant] = addVariant(variant);
        }
        look.update(m_materials.json());
        return m_collection.describe().transform([&](const Json& collection) {
            look["collection"] = collection;
            m_made.files["look.json"] = printJson(look);
            for (const QString file :
                 {"README.md", "apply_look.py", "celsmith_unreal/__init__.py", "celsmith_unreal/check.py",
                  "celsmith_unreal/collection.py", "celsmith_unreal/command.py", "celsmith_unreal/editor.py",
                  "celsmith_unreal/graph.py", "celsmith_unreal/materials.py", "celsmith_unreal/models.py",
                  "celsmith_unreal/parts.py", "celsmith_unreal/png.py"}) {
                m_made.files[file] = builtInText("resources/export/unreal/" + file).toUtf8();
            }
            return m_made;
        });
    }

private:
    /// For a program of one variant. `uniformsIn` gives those of its counterpart in any variant.
    CodeWriter writerFor(size_t variant, const std::function<std::vector<Uniform>(size_t)>& uniformsIn) {
        const auto peers = std::views::iota(size_t(0), m_chains.size()) | std::views::transform(uniformsIn) |
                           std::ranges::to<std::vector>();
        return {m_collection, [this, variant, peers](const Uniform& uniform) {
                    std::vector<glm::vec4> values;
                    for (const auto& [uniforms, compiled] : std::views::zip(peers, m_variants.scenes)) {
                        const auto same = std::ranges::find_if(uniforms, [&](const Uniform& other) {
                            return other.source.key == uniform.source.key &&
                                   (!uniform.source.key.isEmpty() || other.name == uniform.name);
                        });
                        values.push_back(same != uniforms.end() ? same->source.in(compiled)
                                                                : uniform.source.in(m_variants.scenes[variant]));
                    }
                    return values;
                }};
    }

    /// The material that a draw of the geometry has in a variant, and then its hull if it has one.
    std::vector<Materials::Instance> describeDraw(size_t variant, const CompiledMaterial& material,
                                                  const std::function<const CompiledMaterial*(size_t)>& materialIn) {
        const CompiledScene& compiled = m_variants.scenes[variant];
        const MaterialPlan& plan = material.plan;
        const CodeWriter code = writerFor(variant, [&](size_t other) {
            return materialIn(other) ? materialIn(other)->plan.bindings.uniforms : std::vector<Uniform>();
        });
        const QStringList& buffers = m_chains[variant].buffers;
        // Lit alone is the engine's own shading, which the cel nodes of the screen chain then restyle.
        Json parent{{"kind", plan.isPhysical ? "lit" : "toon"},
                    {"blend", std::array{"opaque", "masked", "translucent"}[size_t(plan.alphaMode)]},
                    {"two_sided", plan.twoSided}};
        if (plan.alphaMode == AlphaMode::Blend) {
            // A node that paints from the base colour would paint over it with that of what lies behind.
            parent["precedes_chain"] = plan.isBackdrop || !buffers.contains("base");
        } else if (!plan.isPhysical || buffers.contains("geometry")) {
            parent["specular_mark"] = plan.isPhysical ? DrawIds::litSpecular / codeSteps : 0;
        }
        const QString family = familyName(material);
        std::vector made{m_materials.describe(family, parent, {{"pixel", code.surface(plan)}}, compiled)};
        if (!plan.hullVertex.isEmpty()) {
            made.push_back(m_materials.describe(
                family + "_hull", {{"kind", "toon"}, {"blend", "masked"}, {"two_sided", true}, {"specular_mark", 0}},
                {{"pixel", code.hull(plan)}, {"offset", code.hullOffset(plan)}}, compiled));
        }
        return made;
    }

    /// For each variant, the names of the draw's instances.
    Json addDraw(size_t draw, const Json& head) {
        const auto materialIn = [&](size_t variant) {
            return &m_variants.scenes[variant].materialOf(*m_variants.drawsOf[draw][variant]);
        };
        Json names = std::vector<Json>(m_chains.size());
        for (const size_t variant : m_variants.inOrder()) {
            const CompiledMaterial& material = *materialIn(variant);
            for (Materials::Instance& instance : describeDraw(variant, material, materialIn)) {
                const bool isHull = !names[variant].is_null();
                if (instance.parent.contains("specular_mark")) {
                    const int code = isHull || material.plan.isShell ? DrawIds::hullCode : DrawIds::surfaceCode;
                    instance.values["id_as_roughness"] = (code - m_ids.of(draw)) / codeSteps;
                }
                for (const Json& code : instance.parent["code"]) {
                    for (const Json& parameter : code["head"]) {
                        const std::string name = parameter["name"];
                        instance.values[name] = head[name];
                    }
                }
                names[variant][isHull ? "hull" : "surface"] =
                    m_materials.add(materialName(material) + (isHull ? "_hull" : ""), instance);
            }
        }
        return names;
    }

    Json addModel(const QString& name, const ModelAlone& alone) {
        const QString file = "models/" + m_modelNames.take(name) + ".glb";
        Json model{{"file", file}, {"head", describeHead(alone.compiled.heads().front())}};
        QStringList placeholders;
        QMap<QString, Json> instances;
        // By the id, and the material in each variant.
        std::map<std::vector<size_t>, QString> known;
        for (const size_t draw : alone.drawsInShot) {
            std::vector key{size_t(m_ids.of(draw))};
            for (const auto& [holder, compiled] : std::views::zip(m_variants.drawsOf[draw], m_variants.scenes)) {
                key.push_back(compiled.draws()[*holder].material);
            }
            QString& placeholder = known[key];
            if (placeholder.isEmpty()) {
                placeholder = m_slotNames.take(materialName(m_variants.geometry.materialOf(draw)));
                instances[placeholder] = addDraw(draw, model["head"]);
            }
            placeholders << placeholder;
        }
        for (const auto& [slot, placeholder] : replacementsByName(alone.compiled, placeholders).asKeyValueRange()) {
            model["slots"][slot.toStdString()] = instances[placeholder];
        }
        m_made.files[file] = writeGltf(alone.compiled, placeholders).toGlb();
        return model;
    }

    /// An instance for each texture of each pass, in the order in which they run.
    Json addScreen(size_t variant) {
        const CompiledScene& compiled = m_variants.scenes[variant];
        const ScreenPlan& chain = m_chains[variant];
        const CodeWriter code = writerFor(variant, [&](size_t other) { return screenUniforms(m_chains[other]); });
        Json names = Json::array();
        for (const ScreenPassPlan& pass : chain.passes) {
            const QStringList textures = texturesOf(pass);
            for (qsizetype i = 0; i < textures.size(); ++i) {
                Json parent{{"kind", "screen"}, {"priority", names.size()}};
                if (&pass != &chain.passes.back()) {
                    parent.update({{"target", textures[i]}, {"shrink", pass.shrink}});
                }
                const QString name = "screen_" + textures[i];
                const CustomCode pixel =
                    code.screenPass(chain, pass, i, m_ids, variant, putsBackGameFog(compiled.look));
                names.push_back(
                    m_materials.add(name, m_materials.describe(name, parent, {{"pixel", pixel}}, compiled)));
            }
        }
        return names;
    }

    Json addGround(size_t variant) {
        const auto groundIn = [&](size_t other) -> const CompiledMaterial* {
            const auto& materials = m_variants.scenes[other].materials();
            const auto found = std::ranges::find_if(materials, [](const auto& it) { return it.plan.isBackdrop; });
            return found == materials.end() ? nullptr : &*found;
        };
        for (const Draw& draw : m_variants.scenes[variant].draws()) {
            if (!draw.cut) {
                Json ground = describePlacement(draw.instance.transform);
                ground["instance"] =
                    m_materials.add("ground", describeDraw(variant, *groundIn(variant), groundIn).front());
                return ground;
            }
        }
        return nullptr;
    }

    QString addBackground(size_t variant) {
        const CompiledScene& compiled = m_variants.scenes[variant];
        const CodeWriter code = writerFor(
            variant, [&](size_t other) { return m_variants.scenes[other].plan->backgroundBindings.uniforms; });
        const Json parent{{"kind", "background"}, {"blend", "opaque"}, {"two_sided", true}};
        return m_materials.add(
            "background",
            m_materials.describe("background", parent, {{"pixel", code.background(*compiled.plan)}}, compiled));
    }

    Json addVariant(size_t variant) {
        const CompiledScene& compiled = m_variants.scenes[variant];
        const std::vector<Light> lights = compiled.lights(m_request.camera);
        return {{"name", m_variants.names[qsizetype(variant)]},
                {"screen", addScreen(variant)},
                {"lights", describeLights(lights)},
                {"shadow", describeShadow(lights, compiled.bounds())},
                {"ground", addGround(variant)},
                {"background", addBackground(variant)}};
    }

    const ExportRequest& m_request;
    const VariantScenes& m_variants;
    const std::vector<ScreenPlan>& m_chains;
    const DrawIds& m_ids;
    Export m_made;
    Collection m_collection;
    Materials m_materials;
    UniqueNames m_modelNames;
    UniqueNames m_slotNames;
};

} // namespace

Result<Export> exportUnreal(const ExportRequest& request) {
    return compileVariants(request).and_then([&](const VariantScenes& variants) -> Result<Export> {
        std::vector<ScreenPlan> chains;
        for (const CompiledScene& compiled : variants.scenes) {
            const Result<ScreenPlan> chain = planChain(compiled.look);
            if (!chain) {
                return failure(chain.error());
            }
            chains.push_back(*chain);
        }
        return DrawIds::assign(variants, chains).and_then([&](const DrawIds& ids) {
            return UnrealWriter(request, variants, chains, ids).write();
        });
    });
}

} // namespace celsmith
