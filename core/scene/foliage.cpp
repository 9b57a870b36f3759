#include "core/scene/foliage.h"

#include "core/scene/pieces.h"

#include <limits>
#include <map>

namespace celsmith {
namespace {

/// The area of a mesh in cubes, each gathered at its own centre of area.
class MassGrid {
public:
    MassGrid(const Mesh& mesh, float side) : m_side(side) {
        for (size_t first = 0; first < mesh.indices.size(); first += 3) {
            const auto corner = [&](size_t i) { return glm::dvec3(mesh.vertices[mesh.indices[first + i]].position); };
            const glm::dvec3 centre = (corner(0) + corner(1) + corner(2)) / 3.0;
            const double area = glm::length(glm::cross(corner(1) - corner(0), corner(2) - corner(0)));
            m_cubes[cubeOf(centre)] += glm::dvec4(centre, 1) * area;
        }
    }

    /// The centre of the area within two cubes of a place; or that place, if there is none.
    glm::vec3 centreRound(glm::dvec3 place) {
        glm::dvec4 sum(0);
        for (const glm::dvec4& cube : neighboursOf(cubeOf(place))) {
            const glm::dvec3 apart = (glm::dvec3(cube) / cube.w - place) / (2.0 * m_side);
            sum += cube * std::pow(std::max(1 - glm::dot(apart, apart), 0.0), 2);
        }
        return sum.w > 0 ? glm::dvec3(sum) / sum.w : place;
    }

private:
    using Cube = std::array<int, 3>;

    Cube cubeOf(glm::dvec3 place) const {
        const glm::ivec3 cube(glm::clamp(glm::floor(place / double(m_side)), -1e9, 1e9));
        return {cube.x, cube.y, cube.z};
    }

    const std::vector<glm::dvec4>& neighboursOf(const Cube& cube) {
        const auto [entry, isNew] = m_neighbours.try_emplace(cube);
        for (int i = 0; isNew && i < 125; ++i) {
            const auto found = m_cubes.find({cube[0] + i % 5 - 2, cube[1] + i / 5 % 5 - 2, cube[2] + i / 25 - 2});
            if (found != m_cubes.end() && found->second.w > 0) {
                entry->second.push_back(found->second);
            }
        }
        return entry->second;
    }

    float m_side;
    std::map<Cube, glm::dvec4> m_cubes;
    std::map<Cube, std::vector<glm::dvec4>> m_neighbours;
};

} // namespace

Mesh withMassNormals(Mesh mesh, glm::vec3 up, float size, float amount) {
    const float side = size * glm::length(up);
    // The heart of a bush and the middle of a lawn have no way out but up.
    const glm::vec3 lift = glm::normalize(up) * (0.15f * std::min(side, mesh.bounds.radius()));
    MassGrid grid(mesh, side);
    for (Vertex& vertex : mesh.vertices) {
        const glm::vec3 outward = glm::normalize(vertex.position - grid.centreRound(vertex.position) + lift);
        const glm::vec3 own = glm::dot(vertex.normal, outward) < 0 ? -vertex.normal : vertex.normal;
        const glm::vec3 normal = glm::normalize(glm::mix(own, outward, amount));
        const glm::vec3 across = glm::cross(normal, glm::vec3(vertex.tangent) + 1e-3f * vertex.normal);
        if (glm::length(across) > 0) {
            vertex.normal = normal;
            vertex.tangent = {glm::normalize(glm::cross(across, normal)), vertex.tangent.w};
            vertex.hullNormals = {};
        }
    }
    return mesh;
}

Mesh withRootHeights(Mesh mesh, glm::vec3 up) {
    const std::vector<std::uint32_t> pieces = connectedPieces(mesh);
    const auto heightAt = [&](size_t corner) {
        return glm::dot(mesh.vertices[mesh.indices[corner]].position, up) / glm::dot(up, up);
    };
    std::vector<float> feet(pieces.size(), std::numeric_limits<float>::max());
    for (size_t corner = 0; corner < mesh.indices.size(); ++corner) {
        feet[pieces[corner / 3]] = std::min(feet[pieces[corner / 3]], heightAt(corner));
    }
    for (size_t corner = 0; corner < mesh.indices.size(); ++corner) {
        mesh.vertices[mesh.indices[corner]].uv1 = {heightAt(corner) - feet[pieces[corner / 3]], 0};
    }
    return mesh;
}

} // namespace celsmith
