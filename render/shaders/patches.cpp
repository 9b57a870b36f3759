#include "render/shaders/patches.h"

namespace celsmith {
namespace {

constexpr int cellsAcross = 16;
/// Every edit makes patches anew, so draws past this many triangles count as their bounds.
constexpr size_t mostTriangles = 300'000;

/// Each triangle joins the box of the grid cell that its middle lies in.
std::vector<Bounds> patchesOf(const CompiledScene& compiled, bool ofGround) {
    auto draws = compiled.draws | std::views::transform(&Draw::instance) | std::views::filter([&](const Instance& it) {
                     return (it.object < 0) == ofGround && !it.bounds.isEmpty();
                 });
    Bounds whole;
    std::ranges::for_each(draws, [&](const Instance& instance) { whole.add(instance.bounds); });
    const float cellSize = 2 * whole.radius() / cellsAcross;
    std::vector<Bounds> cells(size_t(cellsAcross) * cellsAcross * cellsAcross);
    const auto add = [&](const Bounds& box) {
        const glm::ivec3 cell = glm::clamp(glm::ivec3((box.centre() - whole.low) / cellSize), 0, cellsAcross - 1);
        const int index = cell.x + cellsAcross * (cell.y + cellsAcross * cell.z);
        cells[size_t(index)].add(box);
    };
    size_t trianglesLeft = mostTriangles;
    for (const Instance& instance : draws) {
        const std::vector<std::uint32_t>& indices = instance.mesh->indices;
        if (instance.bounds.radius() < cellSize || indices.size() / 3 > trianglesLeft) {
            add(instance.bounds);
            continue;
        }
        trianglesLeft -= indices.size() / 3;
        const std::vector<glm::vec3> points = worldPositions(*compiled.scene, compiled.pose, instance);
        for (size_t i = 0; i < indices.size(); i += 3) {
            const glm::vec3 a = points[indices[i]];
            const glm::vec3 b = points[indices[i + 1]];
            const glm::vec3 c = points[indices[i + 2]];
            add({glm::min(a, glm::min(b, c)), glm::max(a, glm::max(b, c))});
        }
    }
    std::erase_if(cells, std::mem_fn(&Bounds::isEmpty));
    return cells;
}

} // namespace

Patches::Patches(const CompiledScene& compiled)
    : model(patchesOf(compiled, false)), ground(patchesOf(compiled, true)) {}

} // namespace celsmith
