#include "core/compile/scene_plan.h"

#include "core/compile/maps/fringe_map.h"
#include "core/compile/maps/material_meshes.h"
#include "core/compile/maps/paint_maps.h"
#include "core/compile/programs/material_plan.h"
#include "core/compile/programs/shot_values.h"
#include "core/look/parts.h"
#include "core/look/presets/library.h"
#include "core/look/views.h"
#include "core/scene/mesh_preparation.h"
#include "core/shot/model_setup.h"

#include <glm/gtc/constants.hpp>

#include <map>

namespace celsmith {
namespace {

/// With the shadow map and the pose, the sixteen textures that every GPU can read in one shader.
constexpr size_t mostSamplers = 13;

/// A disc of radius 1 whose UVs are its own x and z.
std::shared_ptr<const Mesh> groundDisc() {
    static const auto disc = [] {
        constexpr std::uint32_t sides = 64;
        Mesh mesh{.vertices = {Vertex{.normal = {0, 1, 0}}}};
        for (std::uint32_t i = 0; i < sides; ++i) {
            const float angle = glm::two_pi<float>() * float(i) / sides;
            const glm::vec2 rim(std::sin(angle), std::cos(angle));
            mesh.vertices.push_back({.position = {rim.x, 0, rim.y}, .normal = {0, 1, 0}, .uv0 = rim});
            mesh.indices.insert(mesh.indices.end(), {0, i + 1, (i + 1) % sides + 1});
        }
        prepareMeshes({&mesh, 1});
        return std::make_shared<const Mesh>(std::move(mesh));
    }();
    return disc;
}

class ScenePlanner {
public:
    ScenePlanner(const Look& look, const Scene& scene, ImageCache& images)
        : m_look(look), m_index(look), m_scene(scene), m_images(images),
          m_around{.buffersMappedNormals = readsMappedNormals(look),
                   .hasTintLamps = std::ranges::any_of(placeLightsWithMuted(look, {}, {}), &Light::onlyTints)} {}

    Result<> addSurfaces() {
        const auto owners = m_look.materials();
        std::vector<Surroundings> around(m_scene.materials.size(), m_around);
        for (const Instance& instance : m_scene.instances) {
            around[instance.material()].hasOpenSheets |= instance.mesh->hasOpenSheets;
            around[instance.material()].model = m_scene.objects[size_t(instance.object)].model;
        }
        std::vector<LightGroup> ofModels;
        ofModels.reserve(modelCount(m_scene));
        for (size_t model = 0; model < modelCount(m_scene); ++model) {
            ofModels.push_back(lightGroupOf(m_look, m_scene, model));
        }
        std::map<std::tuple<int, size_t, bool>, size_t> indices;
        std::vector<std::vector<size_t>> drawsOfMaterials;
        m_cutsOfModels.resize(modelCount(m_scene));
        for (const auto& cut : cutIntoParts(owners, m_scene)) {
            if (isShown(m_look, m_scene, cut->instance)) {
                const size_t material =
                    indices.try_emplace({cut->owner, cut->instance.material(), cut->isHair}, indices.size())
                        .first->second;
                drawsOfMaterials.resize(indices.size());
                drawsOfMaterials[material].push_back(plan.drawsAtRest.size());
                plan.drawsAtRest.push_back({cut->instance, material, cut});
                m_cutsOfModels[around[cut->instance.material()].model].push_back(cut);
            }
        }
        for (const std::vector<size_t>& draws : drawsOfMaterials) {
            const Cut& cut = *plan.drawsAtRest[draws.front()].cut;
            const Node* owner = cut.owner < 0 ? nullptr : owners[size_t(cut.owner)];
            Surroundings own = around[cut.instance.material()];
            own.lightGroup = lightGroupOf(owner, ofModels[own.model]);
            own.chin = ownScene(m_scene, own.model).head.chin;
            own.flatPerspective = setupOf(m_look, m_scene, own.model).setup.number("flat_perspective");
            const std::optional<PaintMaps> paint = owner ? shapeMeshes(*owner, draws, own) : std::nullopt;
            own.bake = [&](const Node& node, const QString& map) {
                return map == "fringe" ? fringeMapOf(own.model) : paint ? paint->bake(node, map) : nullptr;
            };
            if (auto added = addMaterial(owner, m_scene.materials[cut.instance.material()], own, cut.isHair); !added) {
                return added;
            }
        }
        for (const auto& [node, isFound] : m_marksFound) {
            if (!isFound) {
                addProblems({Error(node->id + " was painted where its material now has no surface",
                                   Error::Kind::ModelDiffers, node->id)});
            }
        }
        return {};
    }

    /// Where it lies is left to the pose.
    void addGround(const Node& ground, Floor floor) {
        Binder binder(m_look, nullptr);
        plan.drawsAtRest.push_back({{.mesh = groundDisc(), .object = -1}, plan.materials.size()});
        plan.materials.push_back({ground.id, {}, planGround(m_index, ground, floor, m_around, binder)});
    }

    void addBackground(const QString& view) {
        Binder binder(m_look, &m_images);
        ProgramBuilder builder(m_index, binder, shotValue);
        Term color = builder.setResult("unfiltered", builder.callRole(backgroundOf(m_look), "color"));
        for (const Node* node : backgroundFilters(m_look, view)) {
            color = swizzle(
                builder.callRole(*node, "background", {{"image", construct(vec4Type, {color, literal(1)})}}), "rgb");
        }
        builder.setResult("color", color);
        plan.background = builder.program();
        plan.backgroundBindings = binder.bindings;
        addProblems(binder.missingImages);
    }

    ScenePlan plan;

private:
    std::shared_ptr<const Image> fringeMapOf(size_t model) {
        const auto [entry, isNew] = m_fringeMaps.try_emplace(model);
        return entry->second =
                   isNew ? bakeFringeMap(m_scene, ownScene(m_scene, model).head, m_cutsOfModels[model]) : entry->second;
    }

    bool readsSecondUvs(const QStringList& nodes, const ModelMaterial& material) const {
        const QList<TextureSlot> maps =
            material.extraMaps.values() + QList{material.baseMap,      material.normalMap,   material.emissionMap,
                                                material.occlusionMap, material.metallicMap, material.roughnessMap};
        return std::ranges::any_of(maps, [](const TextureSlot& map) { return map.image && map.uvSet == 1; }) ||
               std::ranges::any_of(nodes, [this](const QString& id) {
                   return m_index.find(id)->values.value("uv_set") == Value(QString("second"));
               });
    }

    /// Gives those draws the vertices that their material's nodes need.
    std::optional<PaintMaps> shapeMeshes(const Node& owner, const std::vector<size_t>& draws, Surroundings& around) {
        const auto replaceMeshes = [&](const auto& meshOf) {
            for (const size_t draw : draws) {
                plan.drawsAtRest[draw].instance.mesh = meshOf(plan.drawsAtRest[draw].instance);
            }
        };
        const Node& surface = *m_look.root(owner.id);
        for (const Node* node = &surface; node && node->type->input("normal");) {
            const Socket* source = m_index.sourceOf(*node, "normal");
            node = source ? m_index.find(source->node) : nullptr;
            if (node && node->has(Trait::RoundsMass) && !node->bypassed) {
                replaceMeshes([&](const Instance& it) { return meshWithMassNormals(it, *node); });
            }
        }
        std::optional<PaintMaps> paint = paintDraws(owner, around.model, draws);
        const ModelMaterial& material = m_scene.materials[plan.drawsAtRest[draws.front()].instance.material()];
        around.hasRootHeights =
            m_index.sourceOf(surface, "sway") && !paint && !readsSecondUvs(m_look.upstream(surface.id), material);
        if (around.hasRootHeights) {
            replaceMeshes(meshWithRootHeights);
        }
        const auto hulls = m_look.activeSources({surface.id, "hull"});
        if (!hulls.empty() && hulls.front()->get<bool>("open_edges")) {
            replaceMeshes(meshWithEdgeFins);
        }
        return paint;
    }

    /// Gives those draws meshes that are laid out for the paint of their material, if it has any.
    std::optional<PaintMaps> paintDraws(const Node& owner, size_t model, const std::vector<size_t>& draws) {
        const QString name = setupOf(m_look, m_scene, model).name();
        std::vector<const Node*> nodes;
        for (const Node& node : m_look.nodes) {
            if (node.material == owner.id && !node.bypassed && marksModel(node, name)) {
                nodes.push_back(&node);
            }
        }
        const QStringList used = nodes.empty() ? QStringList() : m_look.upstream(m_look.root(owner.id)->id);
        std::erase_if(nodes, [&](const Node* node) { return !used.contains(node->id); });
        if (nodes.empty()) {
            return std::nullopt;
        }
        std::vector<Instance> instances;
        std::ranges::transform(draws, std::back_inserter(instances),
                               [this](size_t draw) { return plan.drawsAtRest[draw].instance; });
        PaintMaps paint(nodes, m_scene, name, instances);
        std::ranges::for_each(nodes, [&](const Node* node) { m_marksFound[node] |= paint.touchesAnything(*node); });
        if (paint.atlas().cells().empty()) {
            return std::nullopt;
        }
        if (const ModelMaterial& material = m_scene.materials[instances.front().material()];
            readsSecondUvs(used, material)) {
            addProblems({Error(QString("paint needs the second UVs, which an image of %1 uses").arg(material.name),
                               Error::Kind::ModelDiffers, nodes.front()->id)});
            return std::nullopt;
        }
        for (size_t i = 0; i < draws.size(); ++i) {
            plan.drawsAtRest[draws[i]].instance.mesh = paint.atlas().meshOf(i);
        }
        return paint;
    }

    Result<> addMaterial(const Node* owner, const ModelMaterial& model, const Surroundings& around, bool isHair) {
        if (model.isShell && !owner) {
            const Node& setup = setupOf(m_look, m_scene, around.model).setup;
            const bool recolours = setup.get<QString>("shells") == "recolor";
            const Color color = recolours ? setup.get<Color>("shell_color") : Color::fromLinear(model.baseColor);
            plan.materials.push_back({{}, model.name, planShell(m_index, color, around), false, around.model});
            return {};
        }
        static const LookIndex asImported(builtInPreset(LookKind::Material, "lit"));
        const QString id = owner ? owner->id : QString();
        Binder binder(m_look, &m_images);
        plan.materials.push_back({id, model.name,
                                  planMaterial(owner ? m_index : asImported, owner ? id : "lit", model, around, binder),
                                  isHair, around.model});
        if (!binder.faults.isEmpty()) {
            return failure(binder.faults.first());
        }
        if (binder.bindings.samplers.size() > mostSamplers) {
            return failure({QString("%1 reads more than %2 images").arg(id).arg(mostSamplers), Error::Kind::Limit, id});
        }
        for (const Node* style :
             owner ? m_look.activeSources({m_look.root(id)->id, "lines"}) : std::vector<const Node*>()) {
            plan.materials.back().lineStyle = size_t(style - m_look.nodes.data());
        }
        addProblems(binder.missingImages);
        return {};
    }

    void addProblems(const QList<Error>& problems) {
        std::ranges::copy_if(problems, std::back_inserter(plan.problems),
                             [&](const Error& problem) { return !plan.problems.contains(problem); });
    }

    const Look& m_look;
    LookIndex m_index;
    const Scene& m_scene;
    ImageCache& m_images;
    Surroundings m_around;
    std::vector<std::vector<std::shared_ptr<const Cut>>> m_cutsOfModels;
    std::map<size_t, std::shared_ptr<const Image>> m_fringeMaps;
    std::map<const Node*, bool> m_marksFound;
};

} // namespace

Result<ScenePlan> planScene(const Look& look, const Scene& scene, ImageCache& images, const QString& view,
                            Floor floor) {
    ScenePlanner planner(look, scene, images);
    if (const auto added = planner.addSurfaces(); !added) {
        return failure(added.error());
    }
    for (const Node* ground : look.activeSources({look.root()->id, "ground"})) {
        if (floor != Floor::None) {
            planner.addGround(*ground, floor);
        }
    }
    planner.addBackground(view);
    ScenePlan plan = std::move(planner.plan);
    plan.restPose = poseOf(scene);
    plan.screen = planScreen(look, view);
    for (const CompiledMaterial& material : plan.materials) {
        plan.lineStyles.insert(material.lineStyle);
    }
    for (const CompiledMaterial& eyes : plan.materials) {
        const auto isItsHair = [&](const CompiledMaterial& it) { return it.isHair && it.model == eyes.model; };
        if (eyes.plan.showsThrough && std::ranges::any_of(plan.materials, isItsHair)) {
            plan.seenThroughHair.insert(eyes.model);
        }
    }
    plan.problems += look.problems + lostParts(look, scene);
    for (const QString& warning : modelWarnings(look, scene)) {
        plan.problems << Error(warning, Error::Kind::ModelDiffers);
    }
    return plan;
}

const Node& backgroundOf(const Look& look) {
    static const Node plain = Node::make("background", nodeCatalog().firstGiving(PortType::Background));
    const auto wired = look.activeSources({look.root()->id, "background"});
    return wired.empty() ? plain : *wired.front();
}

std::vector<const Node*> backgroundFilters(const Look& look, const QString& view) {
    std::vector<const Node*> filters = bufferViews().contains(view) ? std::vector<const Node*>() : activeChain(look);
    std::erase_if(filters, [](const Node* node) { return !node->type->functions.contains("background"); });
    return filters;
}

} // namespace celsmith
