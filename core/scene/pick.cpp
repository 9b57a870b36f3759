#include "core/scene/pick.h"

namespace celsmith {
namespace {

bool isSeeThrough(const ModelMaterial& material, glm::vec2 uv) {
    if (material.alphaMode == AlphaMode::Opaque || !material.baseMap.image) {
        return false;
    }

    const float cutoff = material.alphaMode == AlphaMode::Cutout ? material.alphaCutoff : 0.05f;
    return texelAt(material.baseMap, uv).alphaF() < cutoff;
}

} // namespace

std::optional<Hit> pickSurface(const Scene& scene, const Pose& pose, const Ray& ray,
                               const std::function<bool(const Instance&)>& isShown) {
    std::optional<Hit> nearest;
    float nearestDistance = std::numeric_limits<float>::max();
    for (const Instance& instance : scene.instances) {
        if (!isShown(instance)) {
            continue;
        }
        const Mesh& mesh = *instance.mesh;
        const ModelMaterial& material = scene.materials[mesh.material];
        const std::vector<glm::vec3> positions = worldPositions(scene, pose, instance);
        const float handedness = glm::determinant(glm::dmat3(instance.transform)) < 0 ? -1 : 1;
        for (size_t i = 0; i < mesh.indices.size(); i += 3) {
            const Vertex& a = mesh.vertices[mesh.indices[i]];
            const Vertex& b = mesh.vertices[mesh.indices[i + 1]];
            const Vertex& c = mesh.vertices[mesh.indices[i + 2]];
            const glm::vec3 corner = positions[mesh.indices[i]];
            const glm::mat3 edges(positions[mesh.indices[i + 1]] - corner, positions[mesh.indices[i + 2]] - corner,
                                  -ray.direction);
            const float facing = glm::determinant(edges) * handedness;
            if (facing == 0 || (facing < 0 && !material.twoSided)) {
                continue;
            }
            // The two barycentric weights, and the distance along the ray.
            const glm::vec3 hit = glm::inverse(edges) * (ray.origin - corner);
            const glm::vec2 uv = a.uv0 + (b.uv0 - a.uv0) * hit.x + (c.uv0 - a.uv0) * hit.y;
            if (hit.x >= 0 && hit.y >= 0 && hit.x + hit.y <= 1 && hit.z > 0 && hit.z < nearestDistance &&
                !isSeeThrough(material, uv)) {
                const glm::vec3 normal = glm::normalize(glm::cross(edges[0], edges[1]));
                nearest = {&instance, i / 3, ray.origin + ray.direction * hit.z,
                           glm::faceforward(normal, ray.direction, normal), uv};
                nearestDistance = hit.z;
            }
        }
    }
    return nearest;
}

QColor texelAt(const TextureSlot& map, glm::vec2 uv) {
    const QImage& pixels = map.image->pixels;
    const glm::ivec2 last(pixels.width() - 1, pixels.height() - 1);
    const glm::vec2 wrapped = glm::fract(glm::vec2(map.uvTransform * glm::vec3(uv, 1)));
    const glm::ivec2 texel = glm::clamp(glm::ivec2(wrapped * glm::vec2(last + 1)), glm::ivec2(0), last);
    return pixels.pixelColor(texel.x, texel.y);
}

} // namespace celsmith
