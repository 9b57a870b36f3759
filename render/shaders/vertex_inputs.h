#pragma once

#include "core/scene/scene.h"

#include <span>

namespace celsmith {

/// Read as the attributes of a single instance, so that a draw needs no binding of its own.
struct DrawValues {
    glm::mat3x4 rowsToWorld;
    float id;
    float scale;
    glm::vec3 firstJointShapeAndDelta;
};

/// An input of shaders/passes/mesh.vert. Its location is its place in `vertexInputs`.
struct VertexInput {
    const char* name;
    int floats;
    size_t offset;
    bool isPerDraw = false; ///< In `DrawValues`, and not in `Vertex`.
};

inline std::span<const VertexInput> vertexInputs() {
    constexpr size_t row = sizeof(glm::vec4);
    static constexpr auto inputs = std::to_array<VertexInput>({
        {"in_position", 3, offsetof(Vertex, position)},
        {"in_normal", 3, offsetof(Vertex, normal)},
        {"in_tangent", 4, offsetof(Vertex, tangent)},
        // Two that lie side by side share an input, since every GPU has sixteen.
        {"in_uv", 4, offsetof(Vertex, uv0)},
        {"in_color", 4, offsetof(Vertex, color)},
        {"in_hull_ab", 4, offsetof(Vertex, hullNormals)},
        {"in_hull_c_and_curve", 4, offsetof(Vertex, hullNormals) + row},
        {"in_sheet", 2, offsetof(Vertex, sheet)},
        {"in_joints", 4, offsetof(Vertex, joints)},
        {"in_weights", 4, offsetof(Vertex, weights)},
        {"in_morphs", 2, offsetof(Vertex, morphs)},
        {"in_to_world_x", 4, 0, true},
        {"in_to_world_y", 4, row, true},
        {"in_to_world_z", 4, 2 * row, true},
        {"in_id_and_scale", 2, offsetof(DrawValues, id), true},
        {"in_firsts", 3, offsetof(DrawValues, firstJointShapeAndDelta), true},
    });
    return inputs;
}

} // namespace celsmith
