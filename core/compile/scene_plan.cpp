#include "core/compile/scene_plan.h"

#include "core/compile/programs/material_plan.h"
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
        for (const auto& cut : cutIntoParts(owners, fineMaskParts(), m_scene)) {
            if (!isShown(m_look, m_scene, cut->instance)) {
                continue;
            }
            const size_t model = cut->instance.material();
            const auto [entry, isNew] = indices.try_emplace({cut->owner, model, cut->isHair}, plan.materials.size());
            if (isNew) {
                const Node* owner = cut->owner < 0 ? nullptr : owners[size_t(cut->owner)];
                around[model].lightGroup = lightGroupOf(owner, ofModels[around[model].model]);
                if (auto added = addMaterial(owner, m_scene.materials[model], around[model], cut->isHair); !added) {
                    return added;
                }
            }
            plan.drawsAtRest.push_back({cut->instance, entry->second, cut});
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
        ProgramBuilder builder(m_index, binder);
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
    /// A mask holds whole draws, so meshes are cut along these.
    Parts fineMaskParts() const {
        Parts fine;
        for (const Node* node : activeChain(m_look)) {
            if (const Port* mask = maskInputOf(*node)) {
                std::ranges::copy_if(node->get<Parts>(mask->id), std::back_inserter(fine), &Part::isFine);
            }
        }
        return fine;
    }

    Result<> addMaterial(const Node* owner, const ModelMaterial& model, const Surroundings& around, bool isHair) {
        if (model.isShell && !owner) {
            const Node& setup = setupOf(m_look, m_scene, around.model).setup;
            const bool recolours = setup.get<QString>("shells") == "recolor";
            const Color color = recolours ? setup.get<Color>("shell_color") : Color::fromLinear(model.baseColor);
            plan.materials.push_back({{}, model.name, planShell(m_index, color), false, around.model});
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
    plan.problems += lostParts(look, scene);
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
