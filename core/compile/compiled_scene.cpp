#include "core/compile/compiled_scene.h"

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

void addGround(CompiledScene& compiled, const Node& ground, Floor floor) {
    const Bounds model = shownBounds(compiled.look, *compiled.scene);
    // Just below the model, so that it does not fight with a floor that the model has of its own.
    const glm::vec3 centre(model.centre().x, model.low.y - model.radius() * 1e-3f, model.centre().z);
    const glm::mat4 transform =
        glm::scale(glm::translate(glm::mat4(1), centre), glm::vec3(model.radius() * ground.number("size")));
    Binder binder(nullptr);
    compiled.draws.push_back(
        {{groundDisc(), transform, -1, groundDisc()->bounds.transformed(transform)}, compiled.materials.size()});
    compiled.materials.push_back(
        {ground.id, {}, planGround(compiled.look, ground, floor, compiled.surroundings(), binder)});
}

void addBackground(CompiledScene& compiled, ImageCache& images) {
    const auto wired = compiled.look.activeSources({compiled.look.root()->id, "background"});
    const Node background = wired.empty() ? Node::make("background", "background") : *wired.front();
    Binder binder(&images);
    ProgramBuilder builder(compiled.look, binder);
    Term color = builder.call(&background, background.type->functions["color"]);
    if (!background.get<bool>("gradient") && background.get<QString>("file").isEmpty()) {
        compiled.plainBackground = background.get<Color>("color");
    }
    for (const Node* node :
         bufferViews().contains(compiled.view) ? std::vector<const Node*>() : compiled.look.screenChain()) {
        if (!node->bypassed && node->type->functions.contains("background")) {
            color.text = builder
                             .call(node, node->type->functions["background"],
                                   {{"image", {"vec4(" + color.text + ", 1.0)", "vec4"}}})
                             .text +
                         ".rgb";
            compiled.plainBackground.reset();
        }
    }
    builder.setResult("color", color);
    compiled.background = builder.program();
    compiled.backgroundBindings = binder.bindings;
    compiled.missingImages += binder.missingImages;
}

Result<> addSurfaces(CompiledScene& compiled, ImageCache& images) {
    const Scene& scene = *compiled.scene;
    const auto materials = compiled.look.materials();
    const Look& imported = builtInPreset(LookKind::Material, "lit");
    const bool isAtRest = compiled.pose == poseOf(scene);
    std::vector<Surroundings> around(scene.materials.size(), compiled.surroundings());
    for (const Instance& instance : scene.instances) {
        around[instance.mesh->material].hasOpenSheets |= instance.mesh->hasOpenSheets;
    }
    std::map<std::tuple<int, size_t, bool>, size_t> materialIndices;
    for (const auto& [index, mesh, owner, isHair] : cutIntoParts(materials, scene)) {
        const Instance& whole = scene.instances[index];
        if (!isShown(compiled.look, scene, whole)) {
            continue;
        }
        Instance instance{mesh, whole.transform, whole.object, whole.bounds};
        if (!isAtRest || mesh != whole.mesh) {
            instance = posed(scene, compiled.pose, instance);
        }
        const Node* material = owner < 0 ? nullptr : materials[size_t(owner)];
        const ModelMaterial& model = scene.materials[mesh->material];
        const auto [entry, isNew] =
            materialIndices.try_emplace({owner, mesh->material, isHair}, compiled.materials.size());
        if (isNew && model.isShell && !material) {
            const bool recolours = compiled.look.setup.get<QString>("shells") == "recolor";
            compiled.materials.push_back({{},
                                          model.name,
                                          planShell(recolours ? compiled.look.setup.get<Color>("shell_color")
                                                              : Color::fromLinear(model.baseColor))});
        } else if (isNew) {
            const QString id = material ? material->id : QString();
            Binder binder(&images);
            compiled.materials.push_back({id, model.name,
                                          planMaterial(material ? compiled.look : imported, material ? id : "lit",
                                                       model, around[mesh->material], binder),
                                          isHair});
            if (!binder.faults.isEmpty()) {
                return failure(binder.faults.first());
            }
            if (binder.bindings.samplers.size() > mostSamplers) {
                return failure(QString("%1 reads more than %2 images").arg(id).arg(mostSamplers));
            }
            compiled.missingImages += binder.missingImages;
        }
        compiled.draws.push_back({instance, entry->second});
    }
    return {};
}

void measureReach(CompiledScene& compiled) {
    constexpr float longestMitre = 1.6f;
    for (const Node& node : compiled.look.nodes) {
        if (node.is("hull")) {
            const bool isPainted = !compiled.look.sources({node.id, "width_scale"}).empty();
            const float scale =
                isPainted ? float(node.type->input("width_scale")->range.y) : node.number("width_scale");
            float& reach = node.get<QString>("unit") == "metres" ? compiled.reachInMetres : compiled.reachInPixels;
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

double CompiledScene::idOf(size_t draw) const {
    const MaterialPlan& plan = materials[draws[draw].material].plan;
    return plan.isBackdrop ? 0.5 : plan.writesDepth ? double(draw + 1) * (plan.isShell ? -1 : 1) : 0;
}

QString CompiledScene::headBone() const {
    return scene->head.bone < 0 ? QString() : scene->objects[size_t(scene->head.bone)].name;
}

glm::mat4 CompiledScene::headOffset() const {
    return scene->head.bone < 0 ? head : glm::inverse(pose.objects[size_t(scene->head.bone)]) * head;
}

bool CompiledScene::showsThroughHair() const {
    return std::ranges::any_of(materials, &CompiledMaterial::isHair) &&
           std::ranges::any_of(materials, [](const CompiledMaterial& it) { return it.plan.throughOpacity > 0; });
}

Result<CompiledScene> compileLook(const Look& wanted, std::shared_ptr<const Scene> scene, ImageCache& images,
                                  const QString& view, Floor floor) {
    auto viewed = lookForView(wanted, view);
    if (!viewed) {
        return failure(viewed.error());
    }
    CompiledScene compiled{.scene = std::move(scene), .look = std::move(*viewed), .view = view, .floor = floor};
    const Look& look = compiled.look;
    compiled.pose = poseOf(look, *compiled.scene);
    compiled.head = headToWorld(*compiled.scene, compiled.pose);
    if (const auto added = checkLightCount(look).and_then([&] { return addSurfaces(compiled, images); }); !added) {
        return failure(added.error());
    }
    for (const Node* ground : look.activeSources({look.root()->id, "ground"})) {
        if (floor != Floor::None) {
            addGround(compiled, *ground, floor);
        }
    }
    addBackground(compiled, images);
    for (const Draw& draw : compiled.draws) {
        compiled.bounds.add(draw.instance.bounds);
    }
    measureReach(compiled);
    compiled.screen = planScreen(compiled, view);
    compiled.reachInPixels += compiled.screen.reachInPixels;
    compiled.missingImages.removeDuplicates();
    compiled.warnings = lostParts(look, *compiled.scene) + modelWarnings(look, *compiled.scene);
    return compiled;
}

Result<> checkLook(const Look& look) {
    if (look.nodes.size() > mostNodes) {
        return failure(QString("a look holds at most %1 nodes").arg(mostNodes));
    }
    return checkLightCount(look).and_then([&] { return checkShading(look); });
}

} // namespace celsmith
