#include "core/scene/open_sheets.h"

#include "core/scene/disjoint_sets.h"
#include "core/scene/mesh_preparation.h"

#include <glm/gtc/constants.hpp>

namespace celsmith {
namespace {

struct Corner {
    std::uint32_t place;
    glm::vec3 position;
};

/// Calls `visit` three times a triangle, with each corner first in turn.
void forEachCorner(std::span<const Mesh> meshes, const std::vector<std::uint32_t>& places, const auto& visit) {
    size_t base = 0;
    for (const Mesh& mesh : meshes) {
        const auto corner = [&](size_t i) {
            return Corner{places[base + mesh.indices[i]], mesh.vertices[mesh.indices[i]].position};
        };
        for (size_t first = 0; first < mesh.indices.size(); first += 3) {
            const Corner a = corner(first);
            const Corner b = corner(first + 1);
            const Corner c = corner(first + 2);
            visit(a, b, c);
            visit(b, c, a);
            visit(c, a, b);
        }
        base += mesh.vertices.size();
    }
}

struct PieceOfPlace {
    bool isOpen = false;
    float girthCode = 0;
};

/// A wire's area over its length is its girth, however it bends; and of a ball or a box that is about its size.
float girthCodeOf(float area, const Bounds& bounds) {
    const float girth = area / std::max(glm::pi<float>() * glm::length(bounds.size()), 1e-18f);
    return std::clamp(std::round(2 * std::log2(std::max(girth, 1e-18f))) + 48, 1.0f, 96.0f);
}

std::vector<PieceOfPlace> piecesOfPlaces(std::span<const Mesh> meshes, const std::vector<std::uint32_t>& places) {
    DisjointSets sets(places.size());
    // Round a closed fan, each neighbour comes once before and once after, so they cancel.
    std::vector<std::int64_t> unmatched(places.size());
    std::vector<double> volumes(places.size());
    std::vector<float> areas(places.size());
    std::vector<glm::vec3> positions(places.size());
    const glm::vec3 origin = meshes.front().bounds.centre();
    forEachCorner(meshes, places, [&](const Corner& a, const Corner& b, const Corner& c) {
        sets.join(a.place, b.place);
        unmatched[a.place] += std::int64_t(b.place) - c.place;
        const glm::vec3 twiceArea = glm::cross(b.position - a.position, c.position - a.position);
        volumes[a.place] += glm::dot(a.position - origin, twiceArea);
        areas[a.place] += glm::length(twiceArea) / 6;
        positions[a.place] = a.position;
    });
    std::vector<PieceOfPlace> pieces(places.size());
    std::vector<Bounds> bounds(places.size());
    for (std::uint32_t place = 0; place < places.size(); ++place) {
        const std::uint32_t leader = sets.leaderOf(place);
        pieces[leader].isOpen |= unmatched[place] != 0;
        volumes[leader] += leader == place ? 0 : volumes[place];
        areas[leader] += leader == place ? 0 : areas[place];
        bounds[leader].add(positions[place]);
    }
    // A leader comes before the rest of its piece.
    for (std::uint32_t place = 0; place < places.size(); ++place) {
        pieces[place] = sets.leaderOf(place) != place ? pieces[sets.leaderOf(place)]
                                                      : PieceOfPlace{pieces[place].isOpen || volumes[place] < 0,
                                                                     girthCodeOf(areas[place], bounds[place])};
    }
    return pieces;
}

} // namespace

void markOpenSheets(std::span<Mesh> meshes, const std::vector<std::uint32_t>& places) {
    const auto pieces = places.empty() ? std::vector<PieceOfPlace>() : piecesOfPlaces(meshes, places);
    auto place = places.begin();
    for (Mesh& mesh : meshes) {
        for (Vertex& vertex : mesh.vertices) {
            vertex.sheet = {4 * pieces[*place++].girthCode, 0};
        }
    }
    if (!std::ranges::contains(pieces, true, &PieceOfPlace::isOpen)) {
        return;
    }
    struct Surroundings {
        glm::vec3 normal{0};
        float leastCosine = 1;
        float curvature = 0;
    };
    std::vector<Surroundings> around(places.size());
    const auto faceNormal = [](const Corner& a, const Corner& b, const Corner& c) {
        return unitOr(glm::cross(b.position - a.position, c.position - a.position), {});
    };
    forEachCorner(meshes, places, [&](const Corner& a, const Corner& b, const Corner& c) {
        around[a.place].normal += faceNormal(a, b, c);
    });
    for (Surroundings& here : around) {
        here.normal = unitOr(here.normal, {});
    }
    forEachCorner(meshes, places, [&](const Corner& a, const Corner& b, const Corner& c) {
        Surroundings& here = around[a.place];
        if (const glm::vec3 face = faceNormal(a, b, c); face != glm::vec3(0)) {
            here.leastCosine = std::min(here.leastCosine, glm::dot(face, here.normal));
        }
        for (const Corner& other : {b, c}) {
            const glm::vec3 chord = other.position - a.position;
            constexpr float leastTurn = 0.01f;
            if (const float turn = glm::dot(around[other.place].normal - here.normal, unitOr(chord, {}));
                turn > leastTurn) {
                here.curvature = std::max(here.curvature, turn / glm::length(chord));
            }
        }
    });
    place = places.begin();
    for (Mesh& mesh : meshes) {
        for (Vertex& vertex : mesh.vertices) {
            if (pieces[*place].isOpen) {
                const Surroundings& here = around[*place];
                // At a crease the hull normals are the faces' own.
                const bool isCrease = vertex.hullNormals[0] != vertex.hullNormals[1];
                const float lean =
                    isCrease ? 0 : std::sqrt(1 - std::pow(std::clamp(here.leastCosine, 0.0f, 1.0f), 2.0f));
                vertex.sheet += glm::vec2{here.curvature > 0 ? 1 - lean : 2, here.curvature};
                mesh.hasOpenSheets = true;
            }
            ++place;
        }
    }
}

} // namespace celsmith
