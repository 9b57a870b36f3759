#include "core/shading/blend_order.h"

#include "core/scene/pieces.h"

#include <numeric>

namespace celsmith {
namespace {

/// Something blended: its bounds, and the two planes along its mean normal that it lies between.
struct Layer {
    Bounds bounds;
    glm::vec3 normal{0};
    std::vector<glm::vec3> points;

    void add(glm::vec3 a, glm::vec3 b, glm::vec3 c) {
        normal += glm::cross(b - a, c - a);
        for (const glm::vec3 point : {a, b, c}) {
            bounds.add(points.emplace_back(point));
        }
    }

    glm::vec2 extentAlong(glm::vec3 axis) const {
        const auto [low, high] =
            std::ranges::minmax(points | std::views::transform([&](glm::vec3 point) { return glm::dot(point, axis); }));
        return {low, high};
    }
};

/// Centres swap their order as the camera circles two close layers. A plane between them does not.
std::vector<size_t> backToFront(const std::vector<Layer>& layers, const Camera& camera) {
    const glm::vec3 back = glm::normalize(camera.eye - camera.target);
    std::vector<size_t> waiting(layers.size());
    std::iota(waiting.begin(), waiting.end(), size_t(0));
    std::ranges::stable_sort(waiting, {}, [&](size_t i) { return glm::dot(layers[i].bounds.centre(), back); });
    constexpr size_t mostToCompare = 24;
    if (layers.size() > mostToCompare) {
        return waiting;
    }
    const auto isBehind = [&](const Layer& a, const Layer& b) {
        if (glm::distance(a.bounds.centre(), b.bounds.centre()) > a.bounds.radius() + b.bounds.radius()) {
            return false;
        }
        for (const glm::vec3 axis : {a.normal, b.normal}) {
            const glm::vec2 ofA = a.extentAlong(axis);
            const glm::vec2 ofB = b.extentAlong(axis);
            if (ofA.y < ofB.x || ofB.y < ofA.x) {
                const float eyeSide = camera.isOrthographic()
                                          ? glm::dot(back, axis)
                                          : glm::dot(glm::vec3(camera.eye), axis) - std::min(ofA.y, ofB.y);
                return (eyeSide > 0) == (ofA.y < ofB.x);
            }
        }
        return false;
    };
    std::vector<std::vector<size_t>> behind(layers.size());
    for (const size_t i : waiting) {
        std::ranges::copy_if(waiting, std::back_inserter(behind[i]),
                             [&](size_t other) { return other != i && isBehind(layers[other], layers[i]); });
    }
    std::vector<size_t> order;
    while (!waiting.empty()) {
        const auto free = std::ranges::find_if(
            waiting, [&](size_t i) { return std::ranges::find_first_of(behind[i], waiting) == behind[i].end(); });
        order.push_back(free == waiting.end() ? waiting.front() : *free);
        std::erase(waiting, order.back());
    }
    return order;
}

/// A layer for each number in `groups`, which has one for each triangle or is empty.
std::vector<Layer> layersOf(const Mesh& mesh, const std::vector<glm::vec3>& positions,
                            const std::vector<std::uint32_t>& groups = {}) {
    std::vector<Layer> layers(groups.empty() ? 1 : std::ranges::max(groups) + 1);
    for (size_t i = 0; i < mesh.indices.size(); i += 3) {
        layers[groups.empty() ? 0 : groups[i / 3]].add(positions[mesh.indices[i]], positions[mesh.indices[i + 1]],
                                                       positions[mesh.indices[i + 2]]);
    }
    return layers;
}

} // namespace

std::vector<size_t> blendOrder(const Stage& stage, const Camera& camera) {
    const auto planOf = [&](size_t draw) -> const MaterialPlan& {
        return stage.materials[stage.draws[draw].material].plan;
    };
    std::vector<size_t> draws;
    std::vector<Layer> layers;
    for (size_t i = 0; i < stage.draws.size(); ++i) {
        if (const Instance& instance = stage.draws[i].instance;
            planOf(i).alphaMode == AlphaMode::Blend && !planOf(i).isBackdrop) {
            draws.push_back(i);
            layers.append_range(layersOf(*instance.mesh, worldPositions(*stage.scene, stage.pose, instance)));
        }
    }
    std::vector<size_t> order = backToFront(layers, camera);
    std::ranges::transform(order, order.begin(), [&](size_t layer) { return draws[layer]; });
    std::ranges::stable_sort(
        order, {}, [&](size_t draw) { return std::pair(!planOf(draw).writesDepth, planOf(draw).queueOffset); });
    return order;
}

std::vector<std::uint32_t> sortedTriangles(const Stage& stage, const Draw& draw, const Camera& camera) {
    const Mesh& mesh = *draw.instance.mesh;
    const std::vector<glm::vec3> positions = worldPositions(*stage.scene, stage.pose, draw.instance);
    const std::vector<std::uint32_t> pieces = connectedPieces(mesh);
    const std::vector<size_t> order = backToFront(layersOf(mesh, positions, pieces), camera);
    std::vector<size_t> turns(order.size());
    for (size_t turn = 0; turn < order.size(); ++turn) {
        turns[order[turn]] = turn;
    }
    const glm::vec3 back = camera.eye - camera.target;
    std::vector<std::tuple<size_t, float, size_t>> triangles;
    for (size_t i = 0; i < mesh.indices.size(); i += 3) {
        const glm::vec3 sum =
            positions[mesh.indices[i]] + positions[mesh.indices[i + 1]] + positions[mesh.indices[i + 2]];
        triangles.emplace_back(turns[pieces[i / 3]], glm::dot(sum, back), i);
    }
    std::ranges::sort(triangles);
    std::vector<std::uint32_t> indices;
    for (const auto& triangle : triangles) {
        indices.append_range(std::span(mesh.indices).subspan(std::get<2>(triangle), 3));
    }
    return indices;
}

} // namespace celsmith
