#include "core/compile/compiled_scene.h"

#include "core/compile/programs/material_plan.h"
#include "core/compile/scene_plan.h"
#include "core/look/groups/expansion.h"
#include "core/look/groups/groups.h"
#include "core/look/views.h"
#include "core/scene/triangle_tree.h"
#include "core/shot/model_setup.h"

#include <glm/gtc/matrix_transform.hpp>

namespace celsmith {
namespace {

void placeGround(Instance& disc, const Node& ground, const Bounds& model) {
    // Just below the model, so that it does not fight with a floor that the model has of its own.
    const glm::vec3 centre(model.centre().x, model.low.y - model.radius() * 1e-3f, model.centre().z);
    disc.transform =
        glm::scale(glm::translate(glm::mat4(1), centre), glm::vec3(model.radius() * ground.number("size")));
    disc.bounds = disc.mesh->bounds.transformed(disc.transform);
}

/// A set stands away from its own origin in every frame, and has too many meshes to give each a tree for that.
Instance movedInstance(const Scene& scene, const Pose& pose, Instance instance) {
    if (scene.objects[size_t(instance.object)].model == 0) {
        return posedByTree(scene, pose, instance);
    }
    instance.transform = pose.objects[size_t(instance.object)];
    instance.bounds = instance.isShrunkAway() ? Bounds() : instance.mesh->bounds.transformed(instance.transform);
    return instance;
}

std::shared_ptr<const PosedScene> poseScene(const ScenePlan& plan, const Look& look, const Scene& scene) {
    const auto posed = std::make_shared<PosedScene>(poseOf(look, scene));
    const Pose& pose = posed->pose;
    posed->heads = headsOf(look, scene, pose, plan.restPose);
    posed->draws = plan.drawsAtRest;
    posed->models.resize(modelCount(scene));
    std::vector<bool> hasDeformed;
    size_t joints = 0;
    size_t shapes = 0;
    for (size_t model = 0; model < modelCount(scene); ++model) {
        const auto differs = [](const auto& now, const auto& atRest, size_t& first, size_t count) {
            const size_t from = std::exchange(first, first + count);
            return !std::ranges::equal(std::span(now).subspan(from, count), std::span(atRest).subspan(from, count));
        };
        const bool jointsMoved =
            differs(pose.joints, plan.restPose.joints, joints, ownScene(scene, model).joints.size());
        const bool shapesMoved =
            differs(pose.shapes, plan.restPose.shapes, shapes, ownScene(scene, model).blendShapes.size());
        hasDeformed.push_back(jointsMoved || shapesMoved);
    }
    for (auto& [instance, material, cut] : posed->draws) {
        const auto object = size_t(instance.object);
        if (!cut) {
            placeGround(instance, *look.find(plan.materials[material].lookMaterial), shownBounds(look, scene));
        } else if ((instance.mesh->isSkinned || !scene.blendShapes.empty()) &&
                   hasDeformed[scene.objects[object].model]) {
            instance = posedByTree(scene, pose, instance);
        } else if (!instance.mesh->isSkinned && pose.objects[object] != instance.transform) {
            instance = movedInstance(scene, pose, instance);
        }
        posed->bounds.add(instance.bounds);
        posed->models[plan.materials[material].model].add(cut ? instance.bounds : Bounds());
        posed->figures.add(plan.materials[material].plan.lightGroup != SetGroup ? instance.bounds : Bounds());
        posed->casters.add(plan.materials[material].plan.castsShadow ? instance.bounds : Bounds());
    }
    return posed;
}

} // namespace

CompiledScene CompiledScene::following(Look edited, ChangeKind changes) const {
    CompiledScene next{scene, std::move(edited), view, floor, plan, posed};
    if (changes == ChangeKind::Pose) {
        next.posed = poseScene(*plan, next.look, *scene);
    }
    return next;
}

CompiledScene CompiledScene::withoutGround() const {
    const auto bare = std::make_shared<PosedScene>(*posed);
    std::erase_if(bare->draws, [](const Draw& draw) { return !draw.cut; });
    return {scene, look, view, floor, plan, bare};
}

glm::vec3 CompiledScene::extentOf(size_t model) const {
    const Bounds& whole = posed->models[model];
    if (whole.isEmpty()) {
        return glm::vec3(0);
    }
    const glm::vec3 head = heads()[model].toWorld[3];
    const glm::vec3 farthest = glm::max(whole.high - head, head - whole.low);
    return {glm::length(glm::vec2(farthest.x, farthest.z)), whole.high.y - head.y, head.y - whole.low.y};
}

Reach CompiledScene::reach() const {
    constexpr float longestMitre = 1.6f;
    Reach hulls;
    for (const Node& node : look.nodes) {
        if (node.gives(PortType::Hull)) {
            const bool isPainted = !look.sources({node.id, "width_scale"}).empty();
            const float scale =
                isPainted ? float(node.type->input("width_scale")->range.y) : node.number("width_scale");
            float& reach = node.get<QString>("unit") == "metres" ? hulls.metres : hulls.pixels;
            reach = std::max(reach, node.number("width") * scale * longestMitre);
        }
    }
    float moved = 0;
    for (const Node& node : look.nodes) {
        moved = std::max(moved, node.gives(PortType::Sway) ? reachOf(node) : 0);
    }
    for (size_t model = 0; model < posed->models.size(); ++model) {
        const float amount = setupOf(look, *scene, model).setup.number("flat_perspective");
        moved += posed->models[model].isEmpty() ? 0 : 2 * amount * posed->models[model].radius();
    }
    return {hulls.metres + moved, hulls.pixels + sumOf(screen().reachesInPixels)};
}

float CompiledScene::sumOf(const std::vector<ValueSource>& sources) const {
    return std::ranges::fold_left(sources, 0.0f,
                                  [this](float sum, const ValueSource& source) { return sum + source.in(*this).x; });
}

std::optional<Color> CompiledScene::plainBackground() const {
    const Node& background = backgroundOf(look);
    const bool isPlain = background.is("background") && !background.get<bool>("gradient") &&
                         background.get<QString>("file").isEmpty() && backgroundFilters(look, view).empty();
    return isPlain ? std::optional(background.get<Color>("color")) : std::nullopt;
}

double CompiledScene::idOf(size_t draw) const {
    const MaterialPlan& material = materialOf(draw).plan;
    return material.isBackdrop ? 0.5 : material.writesDepth ? double(draw + 1) * (material.isShell ? -1 : 1) : 0;
}

Result<> CompiledScene::checkImages() const {
    const auto missing = std::ranges::find(plan->problems, Error::Kind::MissingImage, &Error::kind);
    return missing == plan->problems.end() ? checkNodes() : failure(*missing);
}

Result<> CompiledScene::checkNodes() const {
    const auto missing = std::ranges::find(plan->problems, Error::Kind::MissingNode, &Error::kind);
    return missing == plan->problems.end() ? Result<>() : failure(*missing);
}

Result<CompiledScene> compileLook(const Look& wanted, std::shared_ptr<const Scene> scene, ImageCache& images,
                                  const QString& view, Floor floor) {
    return lookForView(wanted, view).and_then([&](const Look& look) {
        return checkLightCount(placeLights(look, {}, {}))
            .and_then([&] { return planScene(look, *scene, images, view, floor); })
            .transform([&](ScenePlan planned) {
                const auto plan = std::make_shared<const ScenePlan>(std::move(planned));
                return CompiledScene{scene, look, view, floor, plan, poseScene(*plan, look, *scene)};
            });
    });
}

Result<> checkLook(const Look& look) {
    if (look.nodes.size() > mostNodes) {
        return failure({QString("a look holds at most %1 nodes").arg(mostNodes), Error::Kind::Limit});
    }
    return checkGroups(look)
        .and_then([&] { return checkLightCount(placeLights(look, {}, {})); })
        .and_then([&] { return expandGroups(look); })
        .and_then(checkShading);
}

} // namespace celsmith
