#include "core/motion/human_motion.h"

#include "core/base/json.h"
#include "core/scene/pose.h"

namespace celsmith {
namespace {

/// Degrees for each bone, against its parent.
using Key = std::vector<glm::vec3>;

constexpr glm::vec3 mirror(1, -1, -1);

QString otherSide(const QString& bone) {
    return bone.startsWith("left") ? "right" + bone.mid(4) : bone.startsWith("right") ? "left" + bone.mid(5) : bone;
}

/// A name with no side, such as `UpperArm`, sets the left bone, and the right as its mirror image.
Key readKey(const Json& json, Key key) {
    for (const auto& [text, numbers] : json.items()) {
        const QString name = QString::fromStdString(text);
        const glm::vec3 degrees(numbers[0].get<float>(), numbers[1].get<float>(), numbers[2].get<float>());
        if (name[0].isUpper()) {
            key.at(size_t(humanBoneIndex("left" + name))) = degrees;
            key.at(size_t(humanBoneIndex("right" + name))) = degrees * mirror;
        } else {
            key.at(size_t(humanBoneIndex(name))) = degrees;
        }
    }
    return key;
}

Key mirrored(const Key& key) {
    Key other;
    for (const HumanBone& bone : humanBones()) {
        other.push_back(key[size_t(humanBoneIndex(otherSide(bone.name)))] * mirror);
    }
    return other;
}

/// Along a closed Catmull-Rom curve through the keys. `place` counts keys.
HumanPose poseAt(const std::vector<Key>& keys, float place) {
    const float t = glm::fract(place);
    const auto keyAt = [&](size_t ahead) -> const Key& {
        return keys[(size_t(place) + keys.size() - 1 + ahead) % keys.size()];
    };
    HumanPose pose;
    for (size_t i = 0; i < humanBones().size(); ++i) {
        const auto [a, b, c, d] = std::array{keyAt(0)[i], keyAt(1)[i], keyAt(2)[i], keyAt(3)[i]};
        const glm::vec3 degrees =
            b + 0.5f * t * (c - a + t * (2.0f * a - 5.0f * b + 4.0f * c - d + t * (3.0f * (b - c) + d - a)));
        const int parent = humanBones()[i].parent;
        pose.rotations.push_back((parent < 0 ? glm::quat(1, 0, 0, 0) : pose.rotations[size_t(parent)]) *
                                 rotationFromDegrees(degrees));
    }
    return pose;
}

std::vector<HumanMotion> readMotions() {
    constexpr float framesASecond = 24;
    const Json file = builtInJson("resources/poses/poses.json");
    const Key shared = readKey(file["all"], Key(humanBones().size()));
    std::vector<HumanMotion> motions;
    for (const auto& [name, json] : file["motions"].items()) {
        std::vector<Key> keys;
        std::ranges::for_each(json["keys"], [&](const Json& key) { keys.push_back(readKey(key, shared)); });
        for (size_t i = 0; json.value("then_mirrored", false) && i < json["keys"].size(); ++i) {
            keys.push_back(mirrored(keys[i]));
        }
        HumanMotion& motion = motions.emplace_back(QString::fromStdString(name), json.value("seconds", 0.0f));
        const int last = int(motion.duration * framesASecond);
        for (int frame = 0; frame <= last; ++frame) {
            motion.frames.push_back(poseAt(keys, float(keys.size()) * float(frame) / float(std::max(last, 1))));
        }
    }
    return motions;
}

} // namespace

const std::vector<HumanMotion>& builtInMotions() {
    static const std::vector<HumanMotion> motions = readMotions();
    return motions;
}

} // namespace celsmith
