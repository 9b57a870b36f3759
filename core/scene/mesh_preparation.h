#pragma once

#include "core/scene/scene.h"

#include <span>

namespace celsmith {

inline glm::vec3 unitOr(glm::vec3 vector, glm::vec3 fallback) {
    const float length = glm::length(vector);
    return length > 1e-18f && std::isfinite(length) ? vector * (1 / length) : fallback;
}

/// Numbers each vertex of the meshes, in order, by its place: vertices split for UVs or hard edges share one.
std::vector<std::uint32_t> weld(std::span<const Mesh> meshes);

/// Completes the meshes of one object: bounds, missing normals and tangents, hull normals and curvature.
/// They are taken together so that the hull does not split where two materials meet.
/// Tangents follow the normal maps of `materials`, if they are given.
void prepareMeshes(std::span<Mesh> meshes, std::span<const ModelMaterial> materials = {});

/// On an octahedron: the inverse of the shading function `unfoldedNormal`.
glm::vec2 foldedNormal(glm::vec3 normal);

/// The inverse of `unpackHullNormal` in shaders/nodes/hull.glsl.
glm::vec2 packHullNormal(glm::vec3 normal, const Vertex& vertex);

} // namespace celsmith
