#pragma once

#include "core/look/look.h"
#include "core/scene/pick.h"

namespace celsmith {

/// The space in which marks on a model are kept: the model's own, at rest. This is it as it stands at one place of the
/// posed surface.
struct OwnSpace {
    size_t model = 0;
    QString modelName;
    glm::dvec3 place{0};
    glm::dmat4 toWorld{1};

    glm::dvec3 placeFromWorld(glm::dvec3 world) const { return glm::inverse(toWorld) * glm::dvec4(world, 1); }
    glm::dvec3 directionFromWorld(glm::dvec3 world) const {
        return glm::normalize(glm::inverse(glm::dmat3(toWorld)) * world);
    }
    double metresInAUnit() const { return std::cbrt(std::abs(glm::determinant(glm::dmat3(toWorld)))); }
};

/// `look` gives the pose.
OwnSpace ownSpaceAt(const Look& look, const Scene& scene, const Hit& hit);
/// As the nearest vertex carries it. Nothing, if the scene lacks that model.
std::optional<OwnSpace> ownSpaceNear(const Look& look, const Scene& scene, const QString& modelName, glm::dvec3 place);

/// The same place on the model's other side, left for right.
glm::dvec3 mirroredPlace(const Scene& scene, const OwnSpace& space);

} // namespace celsmith
