#include "core/compile/picking.h"

#include "core/compile/point_shading.h"

#include <algorithm>

namespace celsmith {
namespace {

/// Below this, a blended pixel counts as not there.
constexpr double clearestPicked = 0.05;

bool isSeeThrough(const CompiledScene& compiled, const MaterialPlan& plan, const Hit& hit, const Camera& camera) {
    if (plan.alphaMode == AlphaMode::Opaque) {
        return false;
    }
    PointShading shading(compiled, plan, variablesAt(hit, camera));
    return shading.result("alpha").x <
           (plan.surface.results.contains("cutoff") ? shading.result("cutoff").x : clearestPicked);
}

} // namespace

QHash<QString, Numbers> variablesAt(const Hit& hit, const Camera& camera) {
    const Instance& instance = *hit.instance;
    const auto blended = [&](auto field) {
        const auto at = [&](int i) {
            return instance.mesh->vertices[instance.mesh->indices[3 * hit.triangle + size_t(i)]].*field *
                   hit.weights[i];
        };
        return at(0) + at(1) + at(2);
    };
    const glm::mat3 axes(instance.transform);
    const float side = hit.isFront ? 1 : -1;
    const glm::vec3 normal = glm::normalize(blended(&Vertex::normal));
    const glm::vec4 tangent = blended(&Vertex::tangent);
    const glm::mat4 toWorld = camera.toWorld();
    const glm::vec3 seen = glm::inverse(toWorld) * glm::vec4(hit.position, 1);
    const double viewHeight =
        camera.isOrthographic() ? camera.orthoHeight : -2 * seen.z * std::tan(glm::radians(camera.fov) / 2);
    const glm::vec3 toEye =
        camera.isOrthographic() ? glm::vec3(toWorld[2]) : glm::normalize(glm::vec3(toWorld[3]) - hit.position);
    return {{"world_position", {hit.position, 0}},
            {"object_position", {blended(&Vertex::position) * float(instance.scale()), 0}},
            {"view_position", {seen, 0}},
            {"mesh_normal", {glm::normalize(normal * glm::inverse(axes)) * side, 0}},
            {"object_normal", {normal, 0}},
            {"mesh_tangent", {glm::normalize(axes * glm::vec3(tangent)) * side, 0}},
            {"mesh_bitangent", {glm::normalize(axes * glm::cross(normal, glm::vec3(tangent))) * tangent.w * side, 0}},
            {"to_eye", {toEye, 0}},
            {"seen_side", Numbers(side)},
            {"game_time", Numbers(0)},
            {"camera_up", toWorld[1]},
            {"first_uv", {hit.uv, 0, 0}},
            {"second_uv", {blended(&Vertex::uv1), 0, 0}},
            {"painted_color", blended(&Vertex::color)},
            {"view_height", Numbers(viewHeight)},
            {"screen_point", Numbers(seen.x, -seen.y, 0, 0) * (referenceHeight / viewHeight)}};
}

std::optional<Hit> pickSurface(const CompiledScene& compiled, const Camera& camera, const Ray& ray) {
    std::vector<std::pair<Hit, const Draw*>> hits;
    for (const Draw& draw : compiled.draws()) {
        for (const Hit& hit :
             draw.cut ? hitsAlong(ray, *compiled.scene, compiled.pose(), draw.instance) : std::vector<Hit>()) {
            hits.emplace_back(hit, &draw);
        }
    }
    std::ranges::stable_sort(hits, {}, [](const auto& entry) { return entry.first.distance; });
    for (auto [hit, draw] : hits) {
        const MaterialPlan& plan = compiled.materials()[draw->material].plan;
        if ((hit.isFront || plan.twoSided) && !isSeeThrough(compiled, plan, hit, camera)) {
            const Cut& cut = *draw->cut;
            hit.instance = &compiled.scene->instances[cut.source];
            hit.triangle = cut.sourceTriangles.empty() ? hit.triangle : cut.sourceTriangles[hit.triangle];
            return hit;
        }
    }
    return std::nullopt;
}

std::optional<std::pair<const Draw*, Hit>> drawAt(const CompiledScene& compiled, Hit hit) {
    for (const Draw& draw : compiled.draws()) {
        if (draw.cut && &compiled.scene->instances[draw.cut->source] == hit.instance) {
            const std::vector<std::uint32_t>& kept = draw.cut->sourceTriangles;
            if (const auto found = std::ranges::find(kept, hit.triangle); kept.empty() || found != kept.end()) {
                hit.instance = &draw.instance;
                hit.triangle = kept.empty() ? hit.triangle : size_t(found - kept.begin());
                return std::pair(&draw, hit);
            }
        }
    }
    return std::nullopt;
}

} // namespace celsmith
