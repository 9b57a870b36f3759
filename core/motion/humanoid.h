#pragma once

#include "core/scene/scene.h"

#include <array>

namespace celsmith {

/// A bone of the humanoid that all motions go through. It faces +Z with its arms out, and its left at +X.
struct HumanBone {
    QString name; ///< As in VRM.
    int parent = -1;
    /// For a limb: the bone at its end, and the way that it points.
    int tip = -1;
    glm::vec3 direction{0};
    bool isRequired = false;
};

/// Parents come first.
const std::vector<HumanBone>& humanBones();
/// -1 if there is none of that name.
int humanBoneIndex(const QString& name);

/// For each of `humanBones`, an object of a scene, or -1.
using BoneMap = std::vector<int>;

/// From VRM's table, or else from the usual names and the shape of the skeleton. `corrections` has objects by name, for
/// bones by name; an empty one takes the bone away.
BoneMap mapBones(const Scene& scene, const QMap<QString, QString>& corrections = {});
/// Those that a motion cannot do without.
QStringList missingBones(const BoneMap& map);

} // namespace celsmith
