#pragma once

#include "core/scene/scene.h"

#include <QRectF>

namespace celsmith {

/// For each triangle, the number of the connected piece that it is in, counted from 0.
std::vector<std::uint32_t> connectedPieces(const Mesh& mesh);

/// Likewise for UV islands.
std::vector<std::uint32_t> uvIslands(const Mesh& mesh);

/// The bounds of each piece, given each triangle's piece and each vertex's position.
std::vector<Bounds> boundsOfPieces(const Mesh& mesh, const std::vector<std::uint32_t>& pieces,
                                   const std::vector<glm::vec3>& positions);

glm::vec2 uvCentre(const Mesh& mesh, size_t triangle);
/// The UV island round a triangle; or, where the texture is a palette, the swatch that the island lies in.
QRectF uvRegionAround(const Mesh& mesh, size_t triangle, const ModelMaterial& material);

/// The share of a triangle's weight that a bone and those below it hold.
float shareMovedBy(const Scene& scene, const Instance& instance, size_t triangle, int bone);
/// The object that moves a triangle most.
int mainBoneOf(const Scene& scene, const Instance& instance, size_t triangle);

/// The triangles that pass, with only the vertices that they use.
Mesh cutMesh(const Mesh& mesh, const std::function<bool(size_t triangle)>& keeps);

} // namespace celsmith
