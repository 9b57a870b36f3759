#include "core/scene/pieces.h"

#include "core/scene/disjoint_sets.h"
#include "core/scene/mesh_preparation.h"

#include <map>

namespace celsmith {
namespace {

/// Groups triangles that share a corner, where `places` numbers the vertices that count as one.
std::vector<std::uint32_t> groupTriangles(const Mesh& mesh, const std::vector<std::uint32_t>& places) {
    DisjointSets sets(places.size());
    const auto placeOf = [&](size_t corner) { return places[mesh.indices[corner]]; };
    for (size_t corner = 0; corner < mesh.indices.size(); ++corner) {
        sets.join(placeOf(corner - corner % 3), placeOf(corner));
    }
    std::map<std::uint32_t, std::uint32_t> numbers;
    std::vector<std::uint32_t> groups;
    for (size_t corner = 0; corner < mesh.indices.size(); corner += 3) {
        groups.push_back(numbers.try_emplace(sets.leaderOf(placeOf(corner)), numbers.size()).first->second);
    }
    return groups;
}

QRectF islandAround(const Mesh& mesh, size_t triangle) {
    std::vector<glm::vec3> uvs;
    std::ranges::transform(mesh.vertices, std::back_inserter(uvs),
                           [](const Vertex& vertex) { return glm::vec3(vertex.uv0, 0); });
    const auto islands = uvIslands(mesh);
    const Bounds box = boundsOfPieces(mesh, islands, uvs)[islands[triangle]];
    return {QPointF(box.low.x, box.low.y), QPointF(box.high.x, box.high.y)};
}

/// Floods from `uv` across gentle changes of colour. Empty unless that fills a small rectangle.
QRectF swatchAround(const QImage& texture, glm::vec2 uv) {
    constexpr int side = 256;
    const QImage small = texture.scaled(side, side);
    std::vector<bool> seen(size_t(side) * side);
    std::vector<QPoint> pending{{int(uv.x * side), int(uv.y * side)}};
    QRect box;
    int count = 0;
    while (!pending.empty() && small.valid(pending.back())) {
        const QPoint at = pending.back();
        pending.pop_back();
        box |= QRect(at, at);
        ++count;
        for (const QPoint step : {QPoint(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
            const QPoint next = at + step;
            if (const auto index = size_t(next.y()) * side + size_t(next.x()); small.valid(next) && !seen[index]) {
                const QRgb a = small.pixel(at);
                const QRgb b = small.pixel(next);
                if (std::abs(qRed(a) - qRed(b)) + std::abs(qGreen(a) - qGreen(b)) + std::abs(qBlue(a) - qBlue(b)) <
                    14) {
                    seen[index] = true;
                    pending.push_back(next);
                }
            }
        }
    }
    const int area = box.width() * box.height();
    const bool isSwatch = area < side * side / 8 && count > area * 0.9;
    return isSwatch ? QRectF(QPointF(box.topLeft()) / side, QSizeF(box.size()) / side) : QRectF();
}

void forEachWeight(const Scene& scene, const Instance& instance, size_t triangle, const auto& visit) {
    if (!instance.mesh->isSkinned) {
        visit(instance.object, 1.0f);
        return;
    }
    for (size_t corner = 3 * triangle; corner < 3 * triangle + 3; ++corner) {
        const Vertex& vertex = instance.mesh->vertices[instance.mesh->indices[corner]];
        for (int i = 0; i < 4; ++i) {
            visit(scene.joints[instance.first.joint + size_t(vertex.joints[i])].object, vertex.weights[i] / 3);
        }
    }
}

} // namespace

std::vector<std::uint32_t> connectedPieces(const Mesh& mesh) {
    return groupTriangles(mesh, weld({&mesh, 1}));
}

std::vector<std::uint32_t> uvIslands(const Mesh& mesh) {
    std::vector<std::uint32_t> places = weld({&mesh, 1});
    std::map<std::tuple<std::uint32_t, float, float>, std::uint32_t> numbers;
    for (const auto& [place, vertex] : std::views::zip(places, mesh.vertices)) {
        place = numbers.try_emplace({place, vertex.uv0.x, vertex.uv0.y}, numbers.size()).first->second;
    }
    return groupTriangles(mesh, places);
}

std::vector<Bounds> boundsOfPieces(const Mesh& mesh, const std::vector<std::uint32_t>& pieces,
                                   const std::vector<glm::vec3>& positions) {
    std::vector<Bounds> bounds(std::ranges::max(pieces) + 1);
    for (size_t corner = 0; corner < mesh.indices.size(); ++corner) {
        bounds[pieces[corner / 3]].add(positions[mesh.indices[corner]]);
    }
    return bounds;
}

glm::vec2 uvCentre(const Mesh& mesh, size_t triangle) {
    const auto uv = [&](size_t corner) { return mesh.vertices[mesh.indices[3 * triangle + corner]].uv0; };
    return (uv(0) + uv(1) + uv(2)) / 3.0f;
}

QRectF uvRegionAround(const Mesh& mesh, size_t triangle, const ModelMaterial& material) {
    // The margin gives an area to an island that is a single point.
    const QRectF island = islandAround(mesh, triangle).adjusted(-1e-3, -1e-3, 1e-3, 1e-3);
    const bool mayBePalette = material.baseMap.image && material.baseMap.uvTransform == glm::mat3(1);
    const QRectF swatch =
        mayBePalette ? swatchAround(material.baseMap.image->pixels, uvCentre(mesh, triangle)) : QRectF();
    return swatch.adjusted(-0.01, -0.01, 0.01, 0.01).contains(island) ? swatch : island;
}

float shareMovedBy(const Scene& scene, const Instance& instance, size_t triangle, int bone) {
    float share = 0;
    forEachWeight(scene, instance, triangle,
                  [&](int object, float weight) { share += scene.isWithin(object, bone) ? weight : 0; });
    return share;
}

int mainBoneOf(const Scene& scene, const Instance& instance, size_t triangle) {
    std::map<int, float> shares;
    forEachWeight(scene, instance, triangle, [&](int object, float weight) { shares[object] += weight; });
    return std::ranges::max_element(shares, {}, [](const auto& entry) { return entry.second; })->first;
}

Mesh cutMesh(const Mesh& mesh, const std::function<bool(size_t triangle)>& keeps) {
    Mesh cut{.material = mesh.material, .isSkinned = mesh.isSkinned, .hasOpenSheets = mesh.hasOpenSheets};
    constexpr auto unused = std::numeric_limits<std::uint32_t>::max();
    std::vector<std::uint32_t> numbers(mesh.vertices.size(), unused);
    for (size_t corner = 0; corner < mesh.indices.size(); ++corner) {
        if (keeps(corner / 3)) {
            std::uint32_t& number = numbers[mesh.indices[corner]];
            if (number == unused) {
                number = std::uint32_t(cut.vertices.size());
                cut.bounds.add(cut.vertices.emplace_back(mesh.vertices[mesh.indices[corner]]).position);
            }
            cut.indices.push_back(number);
        }
    }
    return cut;
}

} // namespace celsmith
