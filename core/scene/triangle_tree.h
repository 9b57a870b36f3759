#pragma once

#include "core/scene/camera.h"
#include "core/scene/pose.h"

#include <functional>
#include <span>

namespace celsmith {

/// A bounding volume hierarchy over a mesh at rest, which serves in any pose with no refit.
///
/// Triangles are grouped by the joints that move them. A skinned point lies between the places to which each of its
/// joints would take it, so a box taken through every joint of its group still holds its triangles.
class TriangleTree {
public:
    TriangleTree(const Mesh& mesh, std::span<const MorphDelta> morphs);

    /// Made when it is first asked for, and then kept for as long as its mesh is. Safe to call from any thread.
    static const TriangleTree& of(const Scene& scene, const Instance& instance);
    /// Frees those whose meshes have gone.
    static void releaseUnused();

    /// Opens the boxes that stand furthest out, until none does or a fixed number are open. So it holds the whole mesh
    /// and is most often exact, and its cost does not grow with the vertices.
    Bounds bounds(const Scene& scene, const Pose& pose, const Instance& instance) const;
    /// Calls `visit` with each triangle that the ray may meet.
    void visitAlong(const Ray& ray, const Pose& pose, const Instance& instance,
                    const std::function<void(size_t triangle)>& visit) const;
    /// Each joint that moves the mesh, in the order of the vertices that it is the first joint of.
    const std::vector<int>& firstJoints() const { return m_firstJoints; }

private:
    /// Its first child follows it.
    struct Box {
        Bounds atRest;
        std::uint32_t first = 0; ///< In `m_triangles`.
        std::uint32_t count = 0;
        std::uint32_t secondChild = 0; ///< 0 for a leaf.
    };

    struct Group {
        std::vector<int> joints;
        std::map<size_t, Bounds> moves; ///< For each blend shape, the bounds of its deltas here.
        std::uint32_t root = 0;
    };

    class PosedGroup;

    std::uint32_t addBox(const Mesh& mesh, std::uint32_t first, std::uint32_t count);
    std::span<const std::uint32_t> trianglesIn(const Box& box) const;

    std::vector<std::uint32_t> m_triangles;
    std::vector<Box> m_boxes;
    std::vector<Group> m_groups;
    std::vector<int> m_firstJoints;
};

/// As `posed`, with no work for each vertex once the mesh has its tree.
Instance posedByTree(const Scene& scene, const Pose& pose, Instance instance);

/// Whether the ray passes through them, ahead of its origin.
bool meets(const Ray& ray, const Bounds& bounds);

} // namespace celsmith
