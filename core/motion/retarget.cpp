#include "core/motion/retarget.h"

#include <map>

namespace celsmith {
namespace {

constexpr float samplesASecond = 30;
constexpr float mostSamples = 30'000;
constexpr glm::vec3 up(0, 1, 0);

glm::quat rotationOf(const glm::mat4& transform) {
    return Placement(transform).rotation;
}

glm::vec3 nearestAxis(glm::vec3 direction) {
    const glm::vec3 size = glm::abs(direction);
    const int axis = size.x > std::max(size.y, size.z) ? 0 : size.z > size.y ? 2 : 1;
    glm::vec3 nearest(0);
    nearest[axis] = direction[axis] < 0 ? -1 : 1;
    return nearest;
}

/// The pose that the skin was bound in. A file may rest in another, such as the first frame of a jump.
Pose bindPoseOf(const Scene& scene, int hips) {
    std::map<int, glm::mat4> bound;
    for (const Joint& joint : scene.joints) {
        bound.emplace(joint.object, scene.adjustment * glm::inverse(joint.inverseBind));
    }
    if (!bound.contains(hips)) {
        return poseOf(scene);
    }
    Scene rebound = scene;
    std::vector<glm::mat4> objects;
    for (auto&& [index, object] : std::views::zip(std::views::iota(0), rebound.objects)) {
        const glm::mat4 above = object.parent < 0 ? scene.adjustment : objects[size_t(object.parent)];
        if (bound.contains(index) && scene.isWithin(index, hips)) {
            const Placement resting(object.local);
            const Placement local(glm::inverse(above) * bound[index]);
            const auto isNear = [](glm::vec3 a, glm::vec3 b) { return glm::distance(a, b) <= 0.02f * glm::length(b); };
            const bool isUpright = std::abs(glm::dot(local.rotation, resting.rotation)) > std::cos(glm::radians(30.0f));
            // A skin may be bound in a space of its own, which then says nothing of this one.
            if (index == hips && !(isUpright && isNear(local.scale, resting.scale))) {
                return poseOf(scene);
            }
            if (index == hips ||
                (isNear(local.scale, resting.scale) && isNear(local.translation, resting.translation))) {
                object.local = local.matrix();
            }
        }
        objects.push_back(above * object.local);
    }
    return poseOf(rebound);
}

template <typename T>
Track<T> steppedTrack(const Track<T>& track, float duration, float step) {
    Track<T> stepped{.interpolation = Interpolation::Step};
    for (int i = 0; !track.times.empty() && float(i) * step <= duration && i < int(mostSamples); ++i) {
        // A moment that is a whole frame must not round to the step before it.
        stepped.times.push_back(std::max(float(i) * step - 1e-4f, 0.0f));
        stepped.values.push_back(track.at(float(i) * step, {}));
    }
    return stepped;
}

} // namespace

HumanSkeleton::HumanSkeleton(const Scene& scene, BoneMap map)
    : m_scene(scene), m_map(std::move(map)), m_rest(poseOf(scene)), m_bind(bindPoseOf(scene, m_map.front())) {
    const auto at = [this](const QString& bone) { return placeOf(m_bind, objectOf(bone)); };
    const glm::vec3 upward =
        nearestAxis(at("leftUpperArm") + at("rightUpperArm") - at("leftLowerLeg") - at("rightLowerLeg"));
    glm::vec3 left = at("leftUpperLeg") - at("rightUpperLeg") + at("leftUpperArm") - at("rightUpperArm");
    left -= upward * glm::dot(left, upward);
    left = glm::length(left) > 0 ? glm::normalize(left) : glm::vec3(upward.y, upward.z, upward.x);
    m_facing = glm::quat_cast(glm::mat3(left, upward, glm::cross(left, upward)));
    const float thigh = glm::distance(at("leftUpperLeg"), at("leftLowerLeg"));
    m_leg =
        std::max(thigh + (objectOf("leftFoot") < 0 ? thigh : glm::distance(at("leftLowerLeg"), at("leftFoot"))), 1e-9f);
    m_straight = straightRotations(scene.instances.empty());
    m_soles = findSoles();
}

std::vector<glm::quat> HumanSkeleton::straightRotations(bool feetFollowLegs) const {
    std::vector<glm::quat> corrections;
    std::vector<glm::quat> rotations;
    for (const auto& [bone, object] : std::views::zip(humanBones(), m_map)) {
        const bool isFlat = bone.parent < 0 || (!feetFollowLegs && bone.name.endsWith("Foot"));
        glm::quat correction = isFlat ? glm::quat(1, 0, 0, 0) : corrections[size_t(bone.parent)];
        if (const int tip = bone.tip < 0 ? -1 : m_map[size_t(bone.tip)]; tip >= 0) {
            if (const glm::vec3 along = placeOf(m_bind, tip) - placeOf(m_bind, object); glm::length(along) > 0) {
                correction = glm::quat(correction * glm::normalize(along), m_facing * bone.direction) * correction;
            }
        }
        corrections.push_back(correction);
        rotations.push_back(object < 0 ? correction : correction * rotationOf(m_bind.objects[size_t(object)]));
    }
    return rotations;
}

std::vector<HumanSkeleton::Marker> HumanSkeleton::findSoles() const {
    std::vector<Marker> markers;
    for (const QString side : {"left", "right"}) {
        const int end = objectOf(side + "Foot") < 0 ? objectOf(side + "LowerLeg") : objectOf(side + "Foot");
        std::vector<std::pair<glm::vec3, int>> points;
        for (const Instance& instance : m_scene.instances) {
            if (!instance.mesh->isSkinned && !m_scene.isWithin(instance.object, end)) {
                continue;
            }
            for (const Vertex& vertex : instance.mesh->vertices) {
                const int carrier =
                    instance.mesh->isSkinned ? m_scene.joints[size_t(vertex.joints.x)].object : instance.object;
                if (m_scene.isWithin(carrier, end)) {
                    points.emplace_back(
                        worldPosition(m_scene, m_bind, instance, m_bind.objects[size_t(instance.object)], vertex),
                        carrier);
                }
            }
        }
        if (points.empty()) {
            points.emplace_back(placeOf(m_bind, end), end);
        }
        for (const float lean : {-2.0f, -0.5f, 0.0f, 0.5f, 2.0f}) {
            const glm::vec3 upward = m_facing * glm::vec3(0, 1, lean);
            const auto [place, carrier] =
                std::ranges::min(points, {}, [&](const auto& it) { return glm::dot(it.first, upward); });
            markers.push_back({carrier, glm::inverse(m_bind.objects[size_t(carrier)]) * glm::vec4(place, 1)});
        }
    }
    return markers;
}

HumanMotion HumanSkeleton::capture(const Clip& clip) const {
    HumanMotion motion{clip.name, clip.duration};
    const int last = int(std::min(std::round(clip.duration * samplesASecond), mostSamples));
    const glm::quat toHuman = glm::inverse(m_facing);
    // For the ankles and then the toes, the lower of the two in each frame.
    std::array<std::vector<float>, 2> heights;
    for (int frame = 0; frame <= last; ++frame) {
        const Pose pose = poseOf(m_scene, &clip, clip.duration * float(frame) / float(std::max(last, 1)));
        const auto at = [&](int object) { return toHuman * placeOf(pose, object) / m_leg; };
        HumanPose& human = motion.frames.emplace_back();
        for (const auto& [bone, object, straight] : std::views::zip(humanBones(), m_map, m_straight)) {
            human.rotations.push_back(object < 0 ? human.rotations[size_t(bone.parent)]
                                                 : toHuman * rotationOf(pose.objects[size_t(object)]) *
                                                       glm::inverse(straight) * m_facing);
        }
        human.travel = {at(m_map.front()).x, at(m_map.front()).z};
        for (const auto& [bone, list] : std::views::zip(std::array{"Foot", "Toes"}, heights)) {
            const auto heightOf = [&](const QString& side) {
                return at(std::max({objectOf(side + bone), objectOf(side + "Foot"), objectOf(side + "LowerLeg")})).y;
            };
            list.push_back(std::min(heightOf("left"), heightOf("right")));
        }
    }
    // Each is on the ground when it is about as low as it gets.
    constexpr float noise = 0.02f;
    for (std::vector<float>& list : heights) {
        std::vector<float> sorted = list;
        std::ranges::sort(sorted);
        std::ranges::for_each(list, [&](float& height) { height -= sorted[sorted.size() / 5] + noise; });
    }
    const glm::vec2 start = motion.frames.front().travel;
    for (size_t i = 0; i < motion.frames.size(); ++i) {
        motion.frames[i].travel -= start;
        motion.frames[i].lift = std::max(std::min(heights[0][i], heights[1][i]), 0.0f);
    }
    return motion;
}

Clip HumanSkeleton::perform(const HumanMotion& motion) const {
    std::map<int, size_t> boneOf;
    for (size_t bone = 0; bone < m_map.size(); ++bone) {
        if (m_map[bone] >= 0) {
            boneOf.emplace(m_map[bone], bone);
        }
    }
    const auto lowestOf = [this](const std::vector<glm::mat4>& objects) {
        return std::ranges::min(
            m_soles | std::views::transform([&](const Marker& marker) {
                return glm::dot(glm::vec3(objects[size_t(marker.object)] * glm::vec4(marker.local, 1)), m_facing * up);
            }));
    };
    const auto above = [this](const std::vector<glm::mat4>& objects, int object) {
        const int parent = m_scene.objects[size_t(object)].parent;
        return parent < 0 ? m_rest.top : objects[size_t(parent)];
    };
    const int hips = m_map.front();
    std::map<int, Clip::Motion> tracks;
    std::vector<glm::mat4> objects = m_rest.objects;
    for (size_t frame = 0; frame < motion.frames.size(); ++frame) {
        const HumanPose& human = motion.frames[frame];
        const float time = motion.duration * float(frame) / float(std::max<size_t>(motion.frames.size() - 1, 1));
        for (int object = hips; object < std::ssize(objects); ++object) {
            glm::mat4 local = m_rest.locals[size_t(object)];
            if (const auto found = boneOf.find(object); found != boneOf.end()) {
                Placement placement(local);
                const glm::quat wanted =
                    m_facing * human.rotations[found->second] * glm::inverse(m_facing) * m_straight[found->second];
                placement.rotation = glm::normalize(glm::inverse(rotationOf(above(objects, object))) * wanted);
                tracks[object].rotation.times.push_back(time);
                tracks[object].rotation.values.push_back(placement.rotation);
                local = placement.matrix();
            }
            objects[size_t(object)] = above(objects, object) * local;
        }
        const float rise = lowestOf(m_rest.objects) + human.lift * m_leg - lowestOf(objects);
        const glm::vec3 place =
            placeOf(m_rest, hips) + m_facing * glm::vec3(human.travel.x * m_leg, rise, human.travel.y * m_leg);
        tracks[hips].translation.times.push_back(time);
        tracks[hips].translation.values.emplace_back(glm::inverse(above(objects, hips)) * glm::vec4(place, 1));
    }
    Clip clip{motion.name, motion.duration};
    for (auto& [object, track] : tracks) {
        track.object = object;
        clip.motions.push_back(std::move(track));
    }
    return clip;
}

Clip steppedClip(const Clip& clip, int framesHeld) {
    const float step = float(framesHeld) / 24;
    Clip stepped{clip.name, clip.duration};
    for (const auto& [object, translation, rotation, scale] : clip.motions) {
        stepped.motions.push_back({object, steppedTrack(translation, clip.duration, step),
                                   steppedTrack(rotation, clip.duration, step),
                                   steppedTrack(scale, clip.duration, step)});
    }
    for (const auto& [shape, track] : clip.shapes) {
        stepped.shapes.emplace_back(shape, steppedTrack(track, clip.duration, step));
    }
    return stepped;
}

} // namespace celsmith
