#pragma once

#include "core/import/reader/fbx/fbx_document.h"
#include "core/scene/pose.h"

namespace celsmith {

/// The three properties of a model that clips move, in the file's units and in degrees.
struct FbxChannels {
    static constexpr std::array<QByteArrayView, 3> names{"Lcl Translation", "Lcl Rotation", "Lcl Scaling"};

    glm::dvec3 translation, rotation, scaling;
};

/// How a model's channels place it within its parent, through its pivots, offsets and pre- and post-rotations.
class FbxTransform {
public:
    FbxTransform(const FbxObject& model, double metresInUnit);

    Placement placement(const FbxChannels& channels) const;

    FbxChannels rest;
    /// Moves the model's own mesh, and not its children.
    glm::mat4 geometric;

private:
    double m_metresInUnit;
    int m_rotationOrder = 0;
    glm::dquat m_preRotation{1, 0, 0, 0};
    glm::dquat m_postRotation{1, 0, 0, 0};
    glm::dvec3 m_rotationOffset, m_rotationPivot, m_scalingOffset, m_scalingPivot;
};

} // namespace celsmith
