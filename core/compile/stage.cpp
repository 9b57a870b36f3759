#include "core/compile/stage.h"

#include "core/compile/material_plan.h"
#include "core/look/parts.h"
#include "core/look/presets/library.h"
#include "core/look/views.h"
#include "core/scene/mesh_preparation.h"
#include "core/shot/model_setup.h"

#include <glm/gtc/constants.hpp>
#include <glm/gtc/matrix_transform.hpp>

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

void addGround(Stage& stage, const Node& ground, Floor floor) {
    const Bounds model = shownBounds(stage.look, *stage.scene);
    // Just below the model, so that it does not fight with a floor that the model has of its own.
    const glm::vec3 centre(model.centre().x, model.low.y - model.radius() * 1e-3f, model.centre().z);
    const glm::mat4 transform =
        glm::scale(glm::translate(glm::mat4(1), centre), glm::vec3(model.radius() * ground.number("size")));
    Binder binder(nullptr);
    stage.draws.push_back(
        {{groundDisc(), transform, -1, groundDisc()->bounds.transformed(transform)}, stage.materials.size()});
    stage.materials.push_back({ground.id, {}, planGround(stage.look, ground, floor, stage.surroundings(), binder)});
}

void addBackground(Stage& stage, ImageCache& images) {
    const auto wired = stage.look.activeSources({stage.look.root()->id, "background"});
    const Node background = wired.empty() ? Node::make("background", "background") : *wired.front();
    Binder binder(&images);
    ProgramBuilder builder(stage.look, binder);
    Term color = builder.call(&background, background.type->functions["color"]);
    if (!background.get<bool>("gradient") && background.get<QString>("file").isEmpty()) {
        stage.plainBackground = background.get<Color>("color");
    }
    for (const Node* node :
         bufferViews().contains(stage.view) ? std::vector<const Node*>() : stage.look.screenChain()) {
        if (!node->bypassed && node->type->functions.contains("background")) {
            color.text = builder
                             .call(node, node->type->functions["background"],
                                   {{"image", {"vec4(" + color.text + ", 1.0)", "vec4"}}})
                             .text +
                         ".rgb";
            stage.plainBackground.reset();
        }
    }
    builder.setResult("color", color);
    stage.background = builder.program();
    stage.backgroundBindings = binder.bindings;
    stage.missingImages += binder.missingImages;
}

Result<> addSurfaces(Stage& stage, ImageCache& images) {
    const Scene& scene = *stage.scene;
    const auto materials = stage.look.materials();
    const Look& imported = builtInPreset(LookKind::Material, "lit");
    const bool isAtRest = stage.pose == poseOf(scene);
    std::vector<Surroundings> around(scene.materials.size(), stage.surroundings());
    for (const Instance& instance : scene.instances) {
        around[instance.mesh->material].hasOpenSheets |= instance.mesh->hasOpenSheets;
    }
    std::map<std::tuple<int, size_t, bool>, size_t> staged;
    for (const auto& [index, mesh, owner, isHair] : cutIntoParts(materials, scene)) {
        const Instance& whole = scene.instances[index];
        if (!isShown(stage.look, scene, whole)) {
            continue;
        }
        Instance instance{mesh, whole.transform, whole.object, whole.bounds};
        if (!isAtRest || mesh != whole.mesh) {
            instance = posed(scene, stage.pose, instance);
        }
        const Node* material = owner < 0 ? nullptr : materials[size_t(owner)];
        const ModelMaterial& model = scene.materials[mesh->material];
        const auto [entry, isNew] = staged.try_emplace({owner, mesh->material, isHair}, stage.materials.size());
        if (isNew && model.isShell && !material) {
            const bool recolours = stage.look.setup.get<QString>("shells") == "recolor";
            stage.materials.push_back({{},
                                       model.name,
                                       planShell(recolours ? stage.look.setup.get<Color>("shell_color")
                                                           : Color::fromLinear(model.baseColor))});
        } else if (isNew) {
            const QString id = material ? material->id : QString();
            Binder binder(&images);
            stage.materials.push_back({id, model.name,
                                       planMaterial(material ? stage.look : imported, material ? id : "lit", model,
                                                    around[mesh->material], binder),
                                       isHair});
            if (!binder.faults.isEmpty()) {
                return failure(binder.faults.first());
            }
            if (binder.bindings.samplers.size() > mostSamplers) {
                return failure(QString("%1 reads more than %2 images").arg(id).arg(mostSamplers));
            }
            stage.missingImages += binder.missingImages;
        }
        stage.draws.push_back({instance, entry->second});
    }
    return {};
}

void measureReach(Stage& stage) {
    constexpr float longestMitre = 1.6f;
    for (const Node& node : stage.look.nodes) {
        if (node.is("hull")) {
            const bool isPainted = !stage.look.sources({node.id, "width_scale"}).empty();
            const float scale =
                isPainted ? float(node.type->input("width_scale")->range.y) : node.number("width_scale");
            float& reach = node.get<QString>("unit") == "metres" ? stage.reachInMetres : stage.reachInPixels;
            reach = std::max(reach, node.number("width") * scale * longestMitre);
        }
    }
}

Result<> checkLightCount(const Look& look) {
    const std::vector<Light> lights = placeLights(look, {}, {});
    const auto isShadowedPoint = [](const Light& light) { return light.castsShadow && light.kind == LightKind::Point; };
    if (size_t(std::ranges::count_if(lights, isShadowedPoint)) > mostShadowedPointLights) {
        return failure(QString("at most %1 point lights can cast shadows").arg(mostShadowedPointLights));
    }
    if (lights.size() > mostLights) {
        return failure(QString("a rig holds at most %1 suns, point lights and spot lights").arg(mostLights));
    }
    return {};
}

} // namespace

double Stage::idOf(size_t draw) const {
    const MaterialPlan& plan = materials[draws[draw].material].plan;
    return plan.isBackdrop ? 0.5 : plan.writesDepth ? double(draw + 1) * (plan.isShell ? -1 : 1) : 0;
}

QString Stage::headBone() const {
    return scene->head.bone < 0 ? QString() : scene->objects[size_t(scene->head.bone)].name;
}

glm::mat4 Stage::headOffset() const {
    return scene->head.bone < 0 ? head : glm::inverse(pose.objects[size_t(scene->head.bone)]) * head;
}

bool Stage::showsThroughHair() const {
    return std::ranges::any_of(materials, &StagedMaterial::isHair) &&
           std::ranges::any_of(materials, [](const StagedMaterial& it) { return it.plan.throughOpacity > 0; });
}

Result<Stage> stageLook(const Look& wanted, std::shared_ptr<const Scene> scene, ImageCache& images, const QString& view,
                        Floor floor) {
    auto viewed = lookForView(wanted, view);
    if (!viewed) {
        return failure(viewed.error());
    }
    Stage stage{.scene = std::move(scene), .look = std::move(*viewed), .view = view, .floor = floor};
    const Look& look = stage.look;
    stage.pose = poseOf(look, *stage.scene);
    stage.head = headToWorld(*stage.scene, stage.pose);
    if (const auto added = checkLightCount(look).and_then([&] { return addSurfaces(stage, images); }); !added) {
        return failure(added.error());
    }
    for (const Node* ground : look.activeSources({look.root()->id, "ground"})) {
        if (floor != Floor::None) {
            addGround(stage, *ground, floor);
        }
    }
    addBackground(stage, images);
    for (const Draw& draw : stage.draws) {
        stage.bounds.add(draw.instance.bounds);
    }
    measureReach(stage);
    stage.screen = planScreen(stage, view);
    stage.reachInPixels += stage.screen.reachInPixels;
    stage.missingImages.removeDuplicates();
    stage.warnings = lostParts(look, *stage.scene) + modelWarnings(look, *stage.scene);
    return stage;
}

Result<> checkLook(const Look& look) {
    if (look.nodes.size() > mostNodes) {
        return failure(QString("a look holds at most %1 nodes").arg(mostNodes));
    }
    return checkLightCount(look).and_then([&] { return checkShading(look); });
}

} // namespace celsmith
