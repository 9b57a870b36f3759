#pragma once

#include "core/motion/human_motion.h"
#include "core/scene/pose.h"

namespace celsmith {

/// A scene's skeleton as a humanoid. It may rest in a T or an A, at any size, and face any way.
///
/// A limb is measured from where it would lie if it pointed as the humanoid's does. So it points the same way on every
/// skeleton that a motion is carried to.
class HumanSkeleton {
public:
    /// `map` must have no missing bones. `scene` must outlive it.
    HumanSkeleton(const Scene& scene, BoneMap map);

    /// It starts where the model stands.
    HumanMotion capture(const Clip& clip) const;
    /// The hips rise and fall so that the lower foot keeps the motion's height above the ground.
    Clip perform(const HumanMotion& motion) const;

private:
    /// A point that an object carries.
    struct Marker {
        int object = 0;
        glm::vec3 local{0};
    };

    int objectOf(const QString& bone) const { return m_map[size_t(humanBoneIndex(bone))]; }
    glm::vec3 placeOf(const Pose& pose, int object) const { return pose.objects[size_t(object)][3]; }
    /// Each mapped bone's rotation with the limbs straightened. A file with no meshes cannot tell how its feet lie, so
    /// there they follow the legs.
    std::vector<glm::quat> straightRotations(bool feetFollowLegs) const;
    /// The lowest points of heel, ball and toe; or without a mesh there, the ends of the legs.
    std::vector<Marker> findSoles() const;

    const Scene& m_scene;
    BoneMap m_map;
    Pose m_rest;
    Pose m_bind;
    glm::quat m_facing; ///< From the humanoid's axes to the scene's.
    float m_leg = 1;
    std::vector<glm::quat> m_straight;
    std::vector<Marker> m_soles;
};

/// Holds each pose for that many frames of 24 a second.
Clip steppedClip(const Clip& clip, int framesHeld);

} // namespace celsmith
