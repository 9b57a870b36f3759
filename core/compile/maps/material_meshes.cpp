#include "core/compile/maps/material_meshes.h"

#include "core/compile/maps/kept.h"
#include "core/scene/edge_fins.h"
#include "core/scene/foliage.h"

namespace celsmith {
namespace {

/// Rounded, so that instances which differ only in their heading share a mesh.
glm::vec3 upOf(const Instance& instance) {
    if (instance.isShrunkAway()) {
        return {0, 1, 0};
    }
    const glm::vec3 up = glm::inverse(glm::mat3(instance.transform))[1];
    const float length = std::exp2(std::round(4 * std::log2(glm::length(up))) / 4);
    return glm::normalize(glm::round(glm::normalize(up) * 8.0f) + 0.0f) * length;
}

} // namespace

std::shared_ptr<const Mesh> meshWithMassNormals(const Instance& instance, const Node& mass) {
    const glm::vec3 up = upOf(instance);
    const float size = mass.number("size");
    const float amount = mass.number("amount");
    return keptMeshFrom(instance.mesh, hashOfBytes(qHash(QByteArrayView("mass")), up, size, amount),
                        [&] { return withMassNormals(*instance.mesh, up, size, amount); });
}

std::shared_ptr<const Mesh> meshWithRootHeights(const Instance& instance) {
    const glm::vec3 up = upOf(instance);
    return keptMeshFrom(instance.mesh, hashOfBytes(qHash(QByteArrayView("roots")), up),
                        [&] { return withRootHeights(*instance.mesh, up); });
}

std::shared_ptr<const Mesh> meshWithEdgeFins(const Instance& instance) {
    return keptMeshFrom(instance.mesh, qHash(QByteArrayView("fins")), [&] { return withEdgeFins(*instance.mesh); });
}

} // namespace celsmith
