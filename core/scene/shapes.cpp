#include "core/scene/shapes.h"

#include "core/scene/anatomy.h"
#include "core/scene/mesh_preparation.h"

#include <glm/gtc/constants.hpp>

namespace celsmith {

Mesh sphereMesh(std::uint32_t segments) {
    Mesh mesh;
    const std::uint32_t rings = segments / 2;
    for (std::uint32_t ring = 0; ring <= rings; ++ring) {
        for (std::uint32_t segment = 0; segment <= segments; ++segment) {
            const glm::vec2 uv = glm::vec2(segment, ring) / glm::vec2(segments, rings);
            const glm::vec2 angle = uv * glm::vec2(2, 1) * glm::pi<float>();
            const glm::vec3 point(-std::sin(angle.x) * std::sin(angle.y), std::cos(angle.y),
                                  -std::cos(angle.x) * std::sin(angle.y));
            const auto here = std::uint32_t(mesh.vertices.size());
            const std::uint32_t below = here + segments + 1;
            mesh.vertices.push_back({.position = point, .normal = point, .uv0 = uv, .uv1 = uv});
            if (ring < rings && segment < segments) {
                mesh.indices.insert(mesh.indices.end(), {here, below, below + 1, here, below + 1, here + 1});
            }
        }
    }
    return mesh;
}

Mesh cardMesh() {
    Mesh mesh{.indices = {0, 1, 2, 0, 2, 3}};
    for (const glm::vec2 uv : {glm::vec2(0, 1), {1, 1}, {1, 0}, {0, 0}}) {
        mesh.vertices.push_back(
            {.position = {2 * uv.x - 1, 1 - 2 * uv.y, 0}, .normal = {0, 0, 1}, .uv0 = uv, .uv1 = uv});
    }
    return mesh;
}

std::shared_ptr<const Scene> sceneOfOne(Mesh mesh, const ModelMaterial& material) {
    prepareMeshes({&mesh, 1});
    auto scene = std::make_shared<Scene>();
    scene->objects = {{material.name}};
    scene->materials = {material};
    scene->instances = {{.mesh = std::make_shared<const Mesh>(std::move(mesh))}};
    scene->place();
    findAnatomy(*scene);
    return scene;
}

const std::shared_ptr<const Scene>& previewBall() {
    static const auto ball =
        sceneOfOne(sphereMesh(48), {.name = "Ball", .baseColor = {0.85f, 0.42f, 0.26f, 1}, .roughness = 0.4f});
    return ball;
}

} // namespace celsmith
