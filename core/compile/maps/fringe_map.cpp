#include "core/compile/maps/fringe_map.h"

#include "core/compile/maps/kept.h"
#include "core/scene/pick.h"
#include "core/scene/pose.h"

#include <set>

namespace celsmith {
namespace {

constexpr int side = 1024;
/// In radians round the head, and in its radii from top to bottom. Matches `fringePlace`.
constexpr glm::vec2 span(4.8f, 3.2f);
/// Pigtails and the like stand further off, and shade nothing.
constexpr float farthestHair = 1.6f;

/// Calls `visit` with the index of each texel that a triangle of the instance covers, its distance from the axis there,
/// the triangle, and its UV.
void forEachTexel(const Scene& scene, const Head& head, const Instance& instance, const auto& visit) {
    std::vector<glm::vec3> unrolled = worldPositions(scene, poseOf(scene), instance);
    for (glm::vec3& point : unrolled) {
        const glm::vec3 at = (point - head.centre) / head.radius;
        point = {(glm::vec2(std::atan2(at.x, at.z), -at.y) / span + 0.5f) * float(side), std::hypot(at.x, at.z)};
    }
    const Mesh& mesh = *instance.mesh;
    for (size_t triangle = 0; triangle < mesh.indices.size() / 3; ++triangle) {
        const auto [a, b, c] =
            std::tie(mesh.indices[3 * triangle], mesh.indices[3 * triangle + 1], mesh.indices[3 * triangle + 2]);
        const glm::vec3 low = glm::min(unrolled[a], glm::min(unrolled[b], unrolled[c]));
        const glm::vec3 high = glm::max(unrolled[a], glm::max(unrolled[b], unrolled[c]));
        if (const bool crossesTheBack = high.x - low.x > side / 2.0f; crossesTheBack || !(low.z < farthestHair)) {
            continue;
        }
        const glm::mat2 toShares = glm::inverse(glm::mat2(unrolled[b] - unrolled[a], unrolled[c] - unrolled[a]));
        const glm::ivec2 first(glm::clamp(glm::vec2(low), 0.0f, float(side)));
        const glm::ivec2 last(glm::clamp(glm::vec2(high), -1.0f, side - 1.0f));
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                const glm::vec2 share = toShares * (glm::vec2(x, y) + 0.5f - glm::vec2(unrolled[a]));
                if (const float rest = 1 - share.x - share.y; share.x >= 0 && share.y >= 0 && rest >= 0) {
                    visit(size_t(y) * side + size_t(x),
                          unrolled[a].z * rest + unrolled[b].z * share.x + unrolled[c].z * share.y, triangle,
                          mesh.vertices[a].uv0 * rest + mesh.vertices[b].uv0 * share.x +
                              mesh.vertices[c].uv0 * share.y);
                }
            }
        }
    }
}

bool holdsFace(const Scene& scene, const Cut& cut) {
    return !cut.isHair && std::ranges::contains(scene.instances[cut.source].roles, Role::Face);
}

bool hasHoles(const ModelMaterial& material) {
    return material.alphaMode != AlphaMode::Opaque && material.baseMap.image;
}

size_t hashOfShape(size_t seed, const Instance& instance) {
    const Mesh& mesh = *instance.mesh;
    seed = qHashBits(mesh.vertices.data(), mesh.vertices.size() * sizeof(Vertex), seed);
    return hashOfBytes(qHashBits(mesh.indices.data(), mesh.indices.size() * sizeof(std::uint32_t), seed),
                       instance.transform);
}

/// By what the hair and the face are and not where they are kept, so that copies of a model and variants of a look
/// share one map. The face counts whole, since it is the same however materials divide it.
size_t keyOfFringe(const Scene& scene, const Head& head, const std::vector<std::shared_ptr<const Cut>>& cuts) {
    size_t key = hashOfBytes(0, head.centre, head.radius);
    std::set<size_t> faces;
    for (const auto& cut : cuts) {
        if (holdsFace(scene, *cut)) {
            faces.insert(cut->source);
        } else if (cut->isHair) {
            key = hashOfShape(key, cut->instance);
            if (const ModelMaterial& material = scene.materials[cut->instance.material()]; hasHoles(material)) {
                const TextureSlot& map = material.baseMap;
                key = hashOfBytes(key, map.image->pixels.cacheKey(), map.uvTransform, map.wrapU, map.wrapV,
                                  material.alphaCutoff);
            }
        }
    }
    for (const size_t source : faces) {
        const Instance& whole = scene.instances[source];
        key = qHashBits(whole.roles.data(), whole.roles.size() * sizeof(Role), hashOfShape(key, whole));
    }
    return key;
}

QImage drawFringe(const Scene& scene, const Head& head, const std::vector<std::shared_ptr<const Cut>>& cuts) {
    std::vector<float> face(size_t(side) * side);
    for (const auto& cut : cuts) {
        const Instance& whole = scene.instances[cut->source];
        if (holdsFace(scene, *cut)) {
            forEachTexel(scene, head, cut->instance, [&](size_t texel, float radius, size_t triangle, glm::vec2) {
                const bool isFace =
                    whole.roleOf(cut->sourceTriangles.empty() ? triangle : cut->sourceTriangles[triangle]) ==
                    Role::Face;
                face[texel] = std::max(face[texel], isFace ? radius : 0);
            });
        }
    }
    QImage covered(side, side, QImage::Format_Grayscale8);
    covered.fill(0);
    for (const auto& cut : cuts | std::views::filter(&Cut::isHair)) {
        const ModelMaterial& material = scene.materials[cut->instance.material()];
        forEachTexel(scene, head, cut->instance,
                     [&, texels = covered.bits()](size_t texel, float radius, size_t, glm::vec2 uv) {
                         if (texels[texel] == 0 && radius > face[texel] && radius < farthestHair &&
                             (!hasHoles(material) || texelAt(material.baseMap, uv).alphaF() > material.alphaCutoff)) {
                             texels[texel] = 255;
                         }
                     });
    }
    // Its edge is found again at half its height, which is smooth at any zoom.
    const auto smoothly = [](const QImage& image, int size) {
        return image.scaled(size, size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    };
    return smoothly(smoothly(covered, side / 3), side / 2).convertToFormat(QImage::Format_RGBA8888);
}

} // namespace

std::shared_ptr<const Image> bakeFringeMap(const Scene& scene, const Head& head,
                                           const std::vector<std::shared_ptr<const Cut>>& cuts) {
    if (head.bone < 0 || std::ranges::none_of(cuts, &Cut::isHair)) {
        return nullptr;
    }
    return keptWhileUsed<Image>(keyOfFringe(scene, head, cuts),
                                [&] { return Image{"fringe", drawFringe(scene, head, cuts)}; });
}

} // namespace celsmith
