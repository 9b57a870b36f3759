#include "core/import/reader/fbx/fbx_transform.h"

namespace celsmith {
namespace {

/// `order` is FBX's number for the axes that are turned about first, second and third.
glm::dquat fromEuler(glm::dvec3 degrees, int order = 0) {
    constexpr std::array<std::array<int, 3>, 6> orders{
        {{0, 1, 2}, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, {2, 0, 1}, {2, 1, 0}}};
    glm::dquat rotation(1, 0, 0, 0);
    for (const int axis : orders[size_t(order) < orders.size() ? size_t(order) : 0]) {
        rotation = glm::angleAxis(glm::radians(degrees[axis]), glm::dmat3(1)[axis]) * rotation;
    }
    return rotation;
}

} // namespace

FbxTransform::FbxTransform(const FbxObject& model, double metresInUnit)
    : rest{model.vector(FbxChannels::names[0], {}), model.vector(FbxChannels::names[1], {}),
           model.vector(FbxChannels::names[2], glm::dvec3(1))},
      geometric(Placement(model.vector("GeometricTranslation", {}) * metresInUnit,
                          fromEuler(model.vector("GeometricRotation", {})),
                          model.vector("GeometricScaling", glm::dvec3(1)))
                    .matrix()),
      m_metresInUnit(metresInUnit), m_rotationOffset(model.vector("RotationOffset", {})),
      m_rotationPivot(model.vector("RotationPivot", {})), m_scalingOffset(model.vector("ScalingOffset", {})),
      m_scalingPivot(model.vector("ScalingPivot", {})) {
    if (model.number("RotationActive", 1) != 0 && model.number("RotationSpaceForLimitOnly", 0) == 0) {
        m_rotationOrder = int(model.number("RotationOrder", 0));
        m_preRotation = fromEuler(model.vector("PreRotation", {}));
        m_postRotation = fromEuler(model.vector("PostRotation", {}));
    }
}

// T · Roff · Rp · Rpre · R · Rpost⁻¹ · Rp⁻¹ · Soff · Sp · S · Sp⁻¹, as the FBX SDK's manual gives it.
Placement FbxTransform::placement(const FbxChannels& channels) const {
    const glm::dquat rotation =
        m_preRotation * fromEuler(channels.rotation, m_rotationOrder) * glm::inverse(m_postRotation);
    const glm::dvec3 scaledOrigin = m_scalingOffset + m_scalingPivot - channels.scaling * m_scalingPivot;
    const glm::dvec3 origin =
        channels.translation + m_rotationOffset + m_rotationPivot + rotation * (scaledOrigin - m_rotationPivot);
    return {origin * m_metresInUnit, rotation, channels.scaling};
}

} // namespace celsmith
