#pragma once

#include "core/motion/humanoid.h"

namespace celsmith {

/// A moment of the humanoid of `humanBones`. Lengths are in legs: from hip to ankle.
struct HumanPose {
    std::vector<glm::quat> rotations; ///< Of each bone, in the world, from where it lies with the arms out.
    glm::vec2 travel{0};              ///< Of the hips, along X and Z.
    float lift = 0;                   ///< Of the lower foot above the ground.
};

/// A motion that fits any humanoid. Its frames are evenly spaced, from 0 to its duration.
struct HumanMotion {
    QString name;
    float duration = 0;
    std::vector<HumanPose> frames;
};

/// Such as `relaxed` and `walk`, from resources/poses.
const std::vector<HumanMotion>& builtInMotions();
/// The name of the clip that one of them gives on a model, where it could otherwise meet one of the model's own.
inline QString builtInClipName(const QString& motion) {
    return "celsmith_" + motion;
}

} // namespace celsmith
