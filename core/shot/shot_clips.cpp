#include "core/shot/shot_clips.h"

#include "core/motion/human_motion.h"
#include "core/shot/shot_pose.h"

namespace celsmith {
namespace {

Clip sampledShot(Look look, const Scene& scene) {
    constexpr float framesASecond = 24;
    constexpr float mostFrames = 10'000;
    Clip clip{builtInClipName("shot"), shotDuration(look, scene)};
    const int last = int(std::min(std::round(clip.duration * framesASecond), mostFrames));
    std::vector<float> times;
    std::vector<Pose> poses;
    for (int frame = 0; frame <= last; ++frame) {
        look.time = times.emplace_back(clip.duration * float(frame) / float(std::max(last, 1)));
        const Pose pose = poseOf(look, scene);
        poses.push_back({.locals = pose.locals, .shapes = pose.shapes});
    }
    const Pose rest = poseOf(scene);
    for (size_t i = 0; i < scene.objects.size(); ++i) {
        const SceneObject& object = scene.objects[i];
        const bool isPlacement = object.model > 0 && object.parent < 0;
        if (isPlacement ||
            std::ranges::all_of(poses, [&](const Pose& pose) { return pose.locals[i] == rest.locals[i]; })) {
            continue;
        }
        const bool isStepped = setupOf(look, scene, object.model).setup.get<QString>("steps") != "smooth";
        const Interpolation interpolation = isStepped ? Interpolation::Step : Interpolation::Linear;
        Clip::Motion motion{int(i), {times, {}, interpolation}, {times, {}, interpolation}, {times, {}, interpolation}};
        for (const Pose& pose : poses) {
            const Placement placement(pose.locals[i]);
            motion.translation.values.push_back(placement.translation);
            motion.rotation.values.push_back(placement.rotation);
            motion.scale.values.push_back(placement.scale);
        }
        clip.motions.push_back(std::move(motion));
    }
    for (size_t i = 0; i < rest.shapes.size(); ++i) {
        const auto weights = poses | std::views::transform([i](const Pose& it) { return it.shapes[i]; }) |
                             std::ranges::to<std::vector>();
        if (std::ranges::min(weights) != std::ranges::max(weights)) {
            clip.shapes.emplace_back(i, Track<float>{times, weights});
        }
    }
    return clip;
}

} // namespace

std::vector<Clip> clipsOfShot(const Look& look, const Scene& scene) {
    const bool usesAdded = !look.motion.isEmpty() || std::ranges::contains(scene.addedClips, look.clip, &Clip::name);
    std::vector<Clip> clips = usesAdded ? scene.addedClips : std::vector<Clip>();
    if (!look.boneTurns.isEmpty() || std::ranges::any_of(look.otherModels, [](const ModelSetup& it) {
            return !it.clip.isEmpty() || !it.boneTurns.isEmpty();
        })) {
        clips.push_back(sampledShot(look, scene));
    }
    return clips;
}

} // namespace celsmith
