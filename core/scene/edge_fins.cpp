#include "core/scene/edge_fins.h"

#include "core/scene/mesh_preparation.h"

#include <unordered_set>

namespace celsmith {
namespace {

struct OpenEdge {
    std::array<std::uint32_t, 2> ends;
    glm::vec3 outward;
};

std::vector<OpenEdge> openEdgesOf(const Mesh& mesh, const std::vector<std::uint32_t>& places) {
    const auto cornerAfter = [&](size_t corner, size_t steps) {
        return mesh.indices[corner - corner % 3 + (corner + steps) % 3];
    };
    const auto keyOf = [&](std::uint32_t from, std::uint32_t to) {
        return std::uint64_t(places[from]) << 32 | places[to];
    };
    std::unordered_set<std::uint64_t> walked;
    for (size_t corner = 0; corner < mesh.indices.size(); ++corner) {
        walked.insert(keyOf(cornerAfter(corner, 0), cornerAfter(corner, 1)));
    }
    std::vector<OpenEdge> edges;
    for (size_t corner = 0; corner < mesh.indices.size(); ++corner) {
        const std::uint32_t from = cornerAfter(corner, 0);
        const std::uint32_t to = cornerAfter(corner, 1);
        const glm::dvec3 along = mesh.vertices[to].position - mesh.vertices[from].position;
        const glm::dvec3 inward = mesh.vertices[cornerAfter(corner, 2)].position - mesh.vertices[from].position;
        const glm::dvec3 outward = glm::cross(along, glm::cross(along, inward));
        if (!walked.contains(keyOf(to, from)) && glm::length(outward) > 0) {
            edges.push_back({{from, to}, glm::normalize(outward)});
        }
    }
    return edges;
}

} // namespace

Mesh withEdgeFins(Mesh mesh) {
    const std::vector<std::uint32_t> places = weld({&mesh, 1});
    const std::vector<OpenEdge> edges = openEdgesOf(mesh, places);
    std::vector<glm::vec3> bisectors(places.size());
    for (const auto& [ends, outward] : edges) {
        std::ranges::for_each(ends, [&](std::uint32_t end) { bisectors[places[end]] += outward; });
    }
    const auto spreading = [&](std::uint32_t index, glm::vec3 direction) {
        Vertex vertex = mesh.vertices[index];
        vertex.hullNormals.fill(packHullNormal(direction, vertex));
        // It keeps its piece's girth, and is not cut away as the back of a sheet is.
        vertex.sheet = {4 * std::floor(vertex.sheet.x / 4 + 0.1f), 0};
        mesh.vertices.push_back(vertex);
        return std::uint32_t(mesh.vertices.size() - 1);
    };
    const auto addBothSides = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        mesh.indices.insert(mesh.indices.end(), {a, b, c, c, b, a});
    };
    for (const auto& [ends, outward] : edges) {
        std::array<std::uint32_t, 2> inner{};
        std::array<std::uint32_t, 2> outer{};
        for (size_t end = 0; end < 2; ++end) {
            const glm::vec3 bisector = bisectors[places[ends[end]]] + 1e-3f * outward;
            inner[end] = spreading(ends[end], -bisector);
            outer[end] = spreading(ends[end], outward);
            // Half of the corner, so that the line goes round a tip at its full width.
            addBothSides(inner[end], outer[end], spreading(ends[end], bisector));
        }
        addBothSides(inner[0], inner[1], outer[1]);
        addBothSides(inner[0], outer[1], outer[0]);
    }
    return mesh;
}

} // namespace celsmith
