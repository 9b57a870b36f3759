#include "core/scene/mesh_preparation.h"

#include "core/scene/open_sheets.h"

#include <algorithm>
#include <numbers>
#include <numeric>

namespace celsmith {
namespace {

using NormalSpan = std::array<glm::vec3, 3>;

/// Calls `visit` with the indices of each triangle's corners.
void forEachTriangle(const Mesh& mesh, const auto& visit) {
    for (size_t first = 0; first < mesh.indices.size(); first += 3) {
        visit(mesh.indices[first], mesh.indices[first + 1], mesh.indices[first + 2]);
    }
}

/// The arc cosine to within 0.0001, by formula 4.4.45 of Abramowitz and Stegun, in a fraction of the library's time.
inline float angleOf(float cosine) {
    const float x = std::min(std::abs(cosine), 1.0f);
    const float acute = std::sqrt(1 - x) * (1.5707288f + x * (-0.2121144f + x * (0.0742610f - x * 0.0187293f)));
    return cosine < 0 ? std::numbers::pi_v<float> - acute : acute;
}

/// The face's normal at each corner, as long as its angle, so that sums do not depend on how faces were triangulated.
inline NormalSpan cornerNormals(const glm::vec3& a, const glm::vec3& b, const glm::vec3& c) {
    const glm::vec3 ab = unitOr(b - a, {});
    const glm::vec3 ac = unitOr(c - a, {});
    const glm::vec3 across = glm::cross(ab, ac);
    const float sine = glm::length(across);
    if (sine < 1e-5f) {
        return {};
    }
    const glm::vec3 normal = across * (1 / sine);
    const float atA = angleOf(glm::dot(ab, ac));
    const float atB = angleOf(glm::dot(ab, unitOr(b - c, {})));
    return {normal * atA, normal * atB, normal * std::max(std::numbers::pi_v<float> - atA - atB, 0.0f)};
}

void completeNormals(Mesh& mesh) {
    std::vector<glm::vec3> sums(mesh.vertices.size(), glm::vec3(0));
    forEachTriangle(mesh, [&](size_t a, size_t b, size_t c) {
        const glm::vec3 origin = mesh.vertices[a].position;
        const glm::vec3 face = glm::cross(mesh.vertices[b].position - origin, mesh.vertices[c].position - origin);
        for (const size_t corner : {a, b, c}) {
            sums[corner] += face;
        }
    });
    for (size_t i = 0; i < sums.size(); ++i) {
        mesh.vertices[i].normal = unitOr(mesh.vertices[i].normal, unitOr(sums[i], {0, 1, 0}));
    }
}

using UvSet = glm::vec2 Vertex::*;

/// 1 or -1, by which way round the triangle lies in the image; 0 if it has no area there.
inline float uvWinding(const Mesh& mesh, UvSet uv, size_t a, size_t b, size_t c) {
    const glm::vec2 first = mesh.vertices[b].*uv - mesh.vertices[a].*uv;
    const glm::vec2 second = mesh.vertices[c].*uv - mesh.vertices[a].*uv;
    return glm::sign(first.x * second.y - second.x * first.y);
}

/// The two sides of a mirrored seam have opposite tangents, which one vertex cannot hold.
void splitMirroredSeams(Mesh& mesh, UvSet uv) {
    std::vector<float> windings(mesh.vertices.size());
    std::vector<std::uint32_t> twins(mesh.vertices.size());
    for (size_t first = 0; first < mesh.indices.size(); first += 3) {
        const auto corners = std::span(mesh.indices).subspan(first, 3);
        const float winding = uvWinding(mesh, uv, corners[0], corners[1], corners[2]);
        for (std::uint32_t& index : corners) {
            if (windings[index] == 0) {
                windings[index] = winding;
            } else if (windings[index] == -winding && mesh.vertices[index].tangent.w == 0) {
                if (twins[index] == 0) {
                    twins[index] = std::uint32_t(mesh.vertices.size());
                    mesh.vertices.push_back(Vertex(mesh.vertices[index]));
                }
                index = twins[index];
            }
        }
    }
}

void completeTangents(Mesh& mesh, UvSet uv) {
    struct Sums {
        glm::vec3 alongU{0}, upImage{0};
    };
    std::vector<Sums> sums(mesh.vertices.size());
    forEachTriangle(mesh, [&](size_t a, size_t b, size_t c) {
        const glm::vec3 first = mesh.vertices[b].position - mesh.vertices[a].position;
        const glm::vec3 second = mesh.vertices[c].position - mesh.vertices[a].position;
        const glm::vec2 firstUv = mesh.vertices[b].*uv - mesh.vertices[a].*uv;
        const glm::vec2 secondUv = mesh.vertices[c].*uv - mesh.vertices[a].*uv;
        const float side = uvWinding(mesh, uv, a, b, c);
        const Sums face{unitOr((first * secondUv.y - second * firstUv.y) * side, {}),
                        unitOr((first * secondUv.x - second * firstUv.x) * side, {})};
        for (const size_t corner : {a, b, c}) {
            sums[corner].alongU += face.alongU;
            sums[corner].upImage += face.upImage;
        }
    });
    for (size_t i = 0; i < sums.size(); ++i) {
        Vertex& vertex = mesh.vertices[i];
        const glm::vec3 normal = vertex.normal;
        const bool authored = vertex.tangent.w != 0;
        glm::vec3 tangent =
            glm::cross(glm::cross(normal, unitOr(authored ? vertex.tangent : sums[i].alongU, {})), normal);
        if (glm::length(tangent) < 1e-3f) {
            tangent = glm::cross(normal, std::abs(normal.y) < 0.9f ? glm::vec3(0, 1, 0) : glm::vec3(1, 0, 0));
        }
        const float side = authored ? vertex.tangent.w : glm::dot(glm::cross(normal, tangent), sums[i].upImage);
        vertex.tangent = {glm::normalize(tangent), side < 0 ? -1 : 1};
    }
}

/// Along a chord `e` of a sphere of radius `r` the normal changes by `e / r`, and a triangle of such chords
/// lies at most `e² / 6r` below the sphere.
void measureCurvature(Mesh& mesh) {
    const float largestRadius = mesh.bounds.radius();
    forEachTriangle(mesh, [&](size_t a, size_t b, size_t c) {
        for (const auto& [from, to] : {std::pair(a, b), std::pair(b, c), std::pair(c, a)}) {
            const glm::vec3 chord = mesh.vertices[to].position - mesh.vertices[from].position;
            const float bend = glm::dot(mesh.vertices[to].normal - mesh.vertices[from].normal, chord);
            if (bend * largestRadius * 2 > glm::dot(chord, chord)) {
                const float radius = glm::dot(chord, chord) / bend;
                for (const size_t corner : {a, b, c}) {
                    glm::vec2& curve = mesh.vertices[corner].curve;
                    curve = {std::max(curve.x, bend / 6), curve.y > 0 ? std::min(curve.y, radius) : radius};
                }
            }
        }
    });
}

/// On a gentle surface, the smoothed normal three times; at a crease or corner, the faces that lie furthest apart.
NormalSpan spanOf(std::span<const glm::vec3> weightedFaces) {
    const glm::vec3 sum = std::accumulate(weightedFaces.begin(), weightedFaces.end(), glm::vec3(0));
    if (glm::length(sum) < 0.05f) {
        return {};
    }
    const glm::vec3 mean = glm::normalize(sum);
    const auto furthest = [&](const auto& distance) {
        return unitOr(std::ranges::max(weightedFaces, {}, [&](glm::vec3 face) { return distance(unitOr(face, mean)); }),
                      mean);
    };
    constexpr float cosineOfGentleBend = 0.82f;
    const auto isGentle = [&](glm::vec3 face) {
        return glm::dot(face, mean) >= cosineOfGentleBend * glm::length(face);
    };
    if (std::ranges::all_of(weightedFaces, isGentle)) {
        return {mean, mean, mean};
    }
    const glm::vec3 first = furthest([&](glm::vec3 normal) { return -glm::dot(normal, mean); });
    const glm::vec3 second = furthest([&](glm::vec3 normal) { return -glm::dot(normal, first); });
    const glm::vec3 third =
        furthest([&](glm::vec3 normal) { return glm::distance(normal, first) * glm::distance(normal, second); });
    return {first, second, third};
}

void addHullNormals(std::span<Mesh> meshes, const std::vector<std::uint32_t>& places) {
    // The faces round each place, gathered into one array by a counting sort.
    std::vector<size_t> starts(places.size() + 1);
    size_t base = 0;
    for (const Mesh& mesh : meshes) {
        for (const std::uint32_t index : mesh.indices) {
            ++starts[places[base + index]];
        }
        base += mesh.vertices.size();
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<glm::vec3> faces(starts.back());
    base = 0;
    for (const Mesh& mesh : meshes) {
        forEachTriangle(mesh, [&](size_t a, size_t b, size_t c) {
            const auto [atA, atB, atC] =
                cornerNormals(mesh.vertices[a].position, mesh.vertices[b].position, mesh.vertices[c].position);
            faces[--starts[places[base + a]]] = atA;
            faces[--starts[places[base + b]]] = atB;
            faces[--starts[places[base + c]]] = atC;
        });
        base += mesh.vertices.size();
    }

    std::vector<NormalSpan> spans(places.size());
    for (size_t place = 0; place < spans.size(); ++place) {
        spans[place] = spanOf(std::span(faces).subspan(starts[place], starts[place + 1] - starts[place]));
    }
    auto place = places.begin();
    for (Mesh& mesh : meshes) {
        for (Vertex& vertex : mesh.vertices) {
            const auto& [a, b, c] = spans[*place++];
            const glm::vec2 first = packHullNormal(a, vertex);
            vertex.hullNormals = {first, b == a ? first : packHullNormal(b, vertex),
                                  c == a ? first : packHullNormal(c, vertex)};
        }
    }
}

} // namespace

glm::vec2 foldedNormal(glm::vec3 normal) {
    normal /= std::max(std::abs(normal.x) + std::abs(normal.y) + std::abs(normal.z), 1e-6f);
    if (normal.z >= 0) {
        return normal;
    }
    return {std::copysign(1 - std::abs(normal.y), normal.x), std::copysign(1 - std::abs(normal.x), normal.y)};
}

glm::vec2 packHullNormal(glm::vec3 normal, const Vertex& vertex) {
    const glm::vec3 tangent(vertex.tangent);
    return foldedNormal({glm::dot(normal, tangent), glm::dot(normal, glm::cross(vertex.normal, tangent)),
                         glm::dot(normal, vertex.normal)});
}

std::vector<std::uint32_t> weld(std::span<const Mesh> meshes) {
    Bounds bounds;
    for (const Mesh& mesh : meshes) {
        bounds.add(mesh.bounds);
    }
    // An odd step keeps round coordinates away from the borders of the cells.
    const float step = bounds.radius() * 1.37e-5f;
    std::vector<std::pair<std::uint64_t, std::uint32_t>> cells;
    for (const Mesh& mesh : meshes) {
        for (const Vertex& vertex : mesh.vertices) {
            const glm::vec<3, std::uint64_t> cell((vertex.position - bounds.low) / step + 0.5f);
            cells.emplace_back(cell.x << 40U | cell.y << 20U | cell.z, std::uint32_t(cells.size()));
        }
    }
    std::ranges::sort(cells);
    std::vector<std::uint32_t> places(cells.size());
    std::uint32_t place = 0;
    for (size_t i = 0; i < cells.size(); ++i) {
        place += i > 0 && cells[i].first != cells[i - 1].first ? 1U : 0U;
        places[cells[i].second] = place;
    }
    return places;
}

void prepareMeshes(std::span<Mesh> meshes, std::span<const ModelMaterial> materials) {
    for (Mesh& mesh : meshes) {
        for (const Vertex& vertex : mesh.vertices) {
            mesh.bounds.add(vertex.position);
        }
        completeNormals(mesh);
        measureCurvature(mesh);
        const TextureSlot normalMap = materials.empty() ? TextureSlot() : materials[mesh.material].normalMap;
        const UvSet uv = normalMap.uvSet == 0 ? &Vertex::uv0 : &Vertex::uv1;
        if (normalMap.image) {
            splitMirroredSeams(mesh, uv);
        }
        completeTangents(mesh, uv);
    }
    const std::vector<std::uint32_t> places = weld(meshes);
    addHullNormals(meshes, places);
    markOpenSheets(meshes, places);
}

} // namespace celsmith
