#include "core/compile/blend_order.h"

#include "core/scene/pieces.h"

#include <numeric>

namespace celsmith {
namespace {

using Layer = BlendSorter::Layer;

void addTriangle(Layer& layer, glm::vec3 a, glm::vec3 b, glm::vec3 c) {
    layer.normal += glm::cross(b - a, c - a);
    for (const glm::vec3 point : {a, b, c}) {
        layer.bounds.add(layer.points.emplace_back(point));
    }
}

glm::vec2 extentAlong(const Layer& layer, glm::vec3 axis) {
    const auto [low, high] = std::ranges::minmax(
        layer.points | std::views::transform([&](glm::vec3 point) { return glm::dot(point, axis); }));
    return {low, high};
}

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
            const glm::vec2 ofA = extentAlong(a, axis);
            const glm::vec2 ofB = extentAlong(b, axis);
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

} // namespace

BlendSorter::BlendSorter(const CompiledScene& compiled) {
    for (size_t draw = 0; draw < compiled.draws().size(); ++draw) {
        const MaterialPlan& plan = compiled.materials()[compiled.draws()[draw].material].plan;
        if (plan.alphaMode != AlphaMode::Blend || plan.isBackdrop) {
            continue;
        }
        const Mesh& mesh = *compiled.draws()[draw].instance.mesh;
        const std::vector<glm::vec3> positions =
            worldPositions(*compiled.scene, compiled.pose(), compiled.draws()[draw].instance);
        const std::vector<std::uint32_t> pieces = connectedPieces(mesh);
        const size_t count = std::ranges::max(pieces) + 1;
        Blended& blended =
            m_blended.emplace_back(draw, std::pair(!plan.writesDepth, plan.queueOffset), std::vector<Layer>(count));
        blended.indices.resize(count);
        Layer& whole = m_wholes.emplace_back();
        for (size_t triangle = 0; triangle < pieces.size(); ++triangle) {
            const auto corners = std::span(mesh.indices).subspan(3 * triangle, 3);
            blended.indices[pieces[triangle]].append_range(corners);
            for (Layer* layer : {&whole, &blended.pieces[pieces[triangle]]}) {
                addTriangle(*layer, positions[corners[0]], positions[corners[1]], positions[corners[2]]);
            }
        }
    }
}

std::vector<BlendSorter::Sorted> BlendSorter::sort(const Camera& camera) const {
    std::vector<size_t> order = backToFront(m_wholes, camera);
    std::ranges::stable_sort(order, {}, [&](size_t i) { return m_blended[i].turn; });
    return order | std::views::transform([&](size_t i) {
               return Sorted{m_blended[i].draw, sortedTriangles(m_blended[i], camera)};
           }) |
           std::ranges::to<std::vector>();
}

std::vector<std::uint32_t> BlendSorter::sortedTriangles(const Blended& blended, const Camera& camera) {
    const glm::vec3 back = camera.eye - camera.target;
    std::vector<std::uint32_t> indices;
    std::vector<std::pair<float, size_t>> triangles;
    for (const size_t piece : backToFront(blended.pieces, camera)) {
        const std::vector<glm::vec3>& points = blended.pieces[piece].points;
        triangles.clear();
        for (size_t i = 0; i < points.size(); i += 3) {
            triangles.emplace_back(glm::dot(points[i] + points[i + 1] + points[i + 2], back), i);
        }
        std::ranges::sort(triangles);
        for (const size_t first : triangles | std::views::values) {
            indices.append_range(std::span(blended.indices[piece]).subspan(first, 3));
        }
    }
    return indices;
}

} // namespace celsmith
