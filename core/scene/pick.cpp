#include "core/scene/pick.h"

#include "core/scene/triangle_tree.h"

namespace celsmith {

std::vector<Hit> hitsAlong(const Ray& ray, const Scene& scene, const Pose& pose, const Instance& instance) {
    std::vector<Hit> hits;
    if (!meets(ray, instance.bounds)) {
        return hits;
    }
    const Mesh& mesh = *instance.mesh;
    const float handedness = glm::determinant(glm::dmat3(instance.transform)) < 0 ? -1 : 1;
    TriangleTree::of(scene, instance).visitAlong(ray, pose, instance, [&](size_t triangle) {
        const auto corner = [&](size_t i) -> const Vertex& { return mesh.vertices[mesh.indices[3 * triangle + i]]; };
        const auto place = [&](size_t i) {
            return worldPosition(scene, pose, instance, instance.transform, corner(i));
        };
        const glm::vec3 first = place(0);
        const glm::mat3 edges(place(1) - first, place(2) - first, -ray.direction);
        const float facing = glm::determinant(edges) * handedness;
        // The weights of the second and third corners, and the distance along the ray.
        const glm::vec3 solved = glm::inverse(edges) * (ray.origin - first);
        if (facing != 0 && solved.x >= 0 && solved.y >= 0 && solved.x + solved.y <= 1 && solved.z > 0) {
            const glm::vec3 weights(1 - solved.x - solved.y, solved.x, solved.y);
            const glm::vec3 normal = glm::normalize(glm::cross(edges[0], edges[1]));
            hits.push_back({&instance, triangle, ray.origin + ray.direction * solved.z,
                            glm::faceforward(normal, ray.direction, normal),
                            glm::mat3x2(corner(0).uv0, corner(1).uv0, corner(2).uv0) * weights, weights, solved.z,
                            facing > 0});
        }
    });
    return hits;
}

QColor texelAt(const TextureSlot& map, glm::vec2 uv) {
    const QImage& pixels = map.image->pixels;
    const glm::ivec2 last(pixels.width() - 1, pixels.height() - 1);
    const glm::vec2 wrapped = glm::fract(glm::vec2(map.uvTransform * glm::vec3(uv, 1)));
    const glm::ivec2 texel = glm::clamp(glm::ivec2(wrapped * glm::vec2(last + 1)), glm::ivec2(0), last);
    return pixels.pixelColor(texel.x, texel.y);
}

} // namespace celsmith
