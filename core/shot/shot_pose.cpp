#include "core/shot/shot_pose.h"

#include <glm/gtc/matrix_transform.hpp>

namespace celsmith {
namespace {

Pose ownPose(const Look& look, const ModelSetup& model, const Scene& own) {
    Pose pose = poseOf(own, own.clip(model.clip), timeOf(look, model, own), model.blendShapes, model.boneTurns);
    if (const glm::mat4 placement = placementOf(model); placement != glm::mat4(1)) {
        pose.place(placement);
    }
    return pose;
}

} // namespace

double timeOf(const Look& look, const ModelSetup& model, const Scene& own) {
    const Clip* clip = own.clip(model.clip);
    if (&model == &look || !clip || clip->duration <= 0) {
        return look.time;
    }
    const double time = look.time + model.time;
    return time > clip->duration ? std::fmod(time, clip->duration) : time;
}

glm::mat4 placementOf(const ModelSetup& model) {
    const glm::mat4 moved = glm::translate(glm::mat4(1), glm::vec3(model.setup.get<glm::dvec3>("position")));
    return glm::scale(glm::rotate(moved, glm::radians(model.setup.number("heading")), {0, 1, 0}),
                      glm::vec3(model.setup.number("size")));
}

Bounds placedBounds(const Bounds& atRest, const ModelSetup& model) {
    const glm::mat4 placement = placementOf(model);
    if (placement == glm::mat4(1)) {
        return atRest;
    }
    const glm::vec3 centre = placement * glm::vec4(atRest.centre(), 1);
    const glm::vec3 half = atRest.size() * (0.5f * model.setup.number("size"));
    return {centre - half, centre + half};
}

const ModelSetup& setupOf(const Look& look, const Scene& scene, size_t model) {
    static const ModelSetup plain;
    const ModelSetup* found = model == 0 ? &look : look.findModel(scene.models[model].name);
    return found ? *found : plain;
}

const Scene& ownScene(const Scene& scene, size_t model) {
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): it is part of `scene`, or all of it.
    return scene.models.empty() ? scene : *scene.models[model].own;
}

const Scene* findOwnScene(const Scene& scene, const QString& name) {
    const auto found = std::ranges::find(scene.models, name, &SceneModel::name);
    return found != scene.models.end() ? found->own.get() : name.isEmpty() ? &scene : nullptr;
}

Pose poseOf(const Look& look, const Scene& scene) {
    Pose pose = ownPose(look, look, ownScene(scene, 0));
    for (size_t model = 1; model < scene.models.size(); ++model) {
        const Pose own = ownPose(look, setupOf(look, scene, model), *scene.models[model].own);
        pose.locals.push_back(own.top);
        pose.locals.append_range(own.locals);
        pose.objects.push_back(own.top);
        pose.objects.append_range(own.objects);
        pose.joints.append_range(own.joints);
        pose.shapes.append_range(own.shapes);
    }
    return pose;
}

float shotDuration(const Look& look, const Scene& scene) {
    float longest = 0;
    for (size_t model = 0; model < modelCount(scene); ++model) {
        const Clip* clip = ownScene(scene, model).clip(setupOf(look, scene, model).clip);
        longest = std::max(longest, clip ? clip->duration : 0);
        if (model == 0 && longest > 0) {
            break;
        }
    }
    return longest;
}

bool movesByItself(const Look& look, const Scene& scene) {
    return std::ranges::any_of(look.nodes, [](const Node& it) { return it.has(Trait::Animated) && !it.bypassed; }) ||
           std::ranges::any_of(scene.materials,
                               [](const ModelMaterial& it) { return it.mtoon && it.mtoon->movesUvs(); });
}

float playDuration(const Look& look, const Scene& scene) {
    constexpr float secondsOfWeather = 10;
    const float clips = shotDuration(look, scene);
    return clips == 0 && movesByItself(look, scene) ? secondsOfWeather : clips;
}

void takeStaging(Look& look, const Look& from) {
    look.otherModels = from.otherModels;
    look.clip = from.clip;
    look.time = from.time;
    look.boneTurns = from.boneTurns;
    for (const Port& port : look.setup.type->inputs) {
        if (port.changeKind == ChangeKind::Pose) {
            look.setup.set(port.id, from.setup.value(port.id));
        }
    }
}

std::vector<HeadFrame> headsOf(const Look& look, const Scene& scene, const Pose& pose, const Pose& rest) {
    std::vector<HeadFrame> heads;
    for (size_t model = 0; model < modelCount(scene); ++model) {
        const ModelSetup& setup = setupOf(look, scene, model);
        const Head& head = ownScene(scene, model).head;
        const glm::mat4 atRest = glm::scale(glm::translate(glm::mat4(1), head.centre), glm::vec3(head.radius));
        const float fringeDepth = fringeInHeadRadii * head.radius * setup.setup.number("size");
        if (head.bone < 0) {
            heads.push_back({placementOf(setup) * atRest, {}, placementOf(setup) * atRest, fringeDepth});
            continue;
        }
        const size_t bone = size_t(head.bone) + size_t(scene.models.empty() ? 0 : scene.models[model].firstObject);
        const glm::mat4 toRestingBone = glm::inverse(rest.objects[bone]);
        heads.push_back({pose.objects[bone] * toRestingBone * atRest, scene.objects[bone].name, toRestingBone * atRest,
                         fringeDepth});
    }
    return heads;
}

} // namespace celsmith
