#include "core/scene/triangle_tree.h"

#include <QSet>
#include <queue>

#include <algorithm>
#include <mutex>

namespace celsmith {
namespace {

constexpr std::uint32_t mostInLeaf = 8;

struct KeptTrees {
    struct Entry {
        std::once_flag isMade;
        std::unique_ptr<const TriangleTree> tree;
    };

    QMutex mutex;
    std::map<std::weak_ptr<const Mesh>, Entry, std::owner_less<>> byMesh;
};

KeptTrees& keptTrees() {
    static KeptTrees kept;
    return kept;
}

/// Ten bits of each axis in turn, so that sorting by it keeps neighbours together.
std::uint32_t mortonCode(glm::vec3 point, const Bounds& whole) {
    const glm::vec3 share = (point - whole.low) / (2 * whole.radius());
    glm::uvec3 bits(glm::clamp(share, 0.0f, 1.0f) * 1023.0f);
    for (const auto& [shift, mask] :
         {std::pair(16U, 0x30000ffU), {8U, 0x300f00fU}, {4U, 0x30c30c3U}, {2U, 0x9249249U}}) {
        bits = (bits | bits << shift) & mask;
    }
    return bits.x | bits.y << 1U | bits.z << 2U;
}

/// The joints that move a triangle, in order; and before them -1 if a blend shape does.
void listMovers(const Mesh& mesh, size_t triangle, std::vector<int>& movers) {
    movers.clear();
    for (const std::uint32_t index : std::span(mesh.indices).subspan(3 * triangle, 3)) {
        const Vertex& vertex = mesh.vertices[index];
        for (int i = 0; mesh.isSkinned && i < 4 && vertex.weights[i] > 0; ++i) {
            movers.push_back(int(vertex.joints[i]));
        }
        if (vertex.morphs.y > 0) {
            movers.push_back(-1);
        }
    }
    std::ranges::sort(movers);
    movers.erase(std::ranges::unique(movers).begin(), movers.end());
}

/// How far `box` stands out of `found`; not above 0 if it lies within.
float overhang(const Bounds& box, const Bounds& found) {
    const glm::vec3 out = glm::max(found.low - box.low, box.high - found.high);
    return std::max({out.x, out.y, out.z});
}

} // namespace

/// Takes the boxes of one group into world space.
class TriangleTree::PosedGroup {
public:
    PosedGroup(const Group& group, const Pose& pose, const Instance& instance)
        : m_joints(group.joints), m_transforms(std::span(pose.joints).subspan(instance.first.joint)),
          m_toWorld(instance.transform) {
        for (const auto& [shape, moves] : group.moves) {
            m_shift += moves.centre() * pose.shapes[instance.first.shape + shape];
            m_slack += moves.size() * (0.5f * std::abs(pose.shapes[instance.first.shape + shape]));
        }
    }

    Bounds boundsOf(const Box& box) const {
        const glm::vec4 centre(box.atRest.centre() + m_shift, 1);
        const glm::vec3 half = 0.5f * box.atRest.size() + m_slack;
        Bounds moved;
        const auto addThrough = [&](const glm::mat4& transform) {
            const glm::vec3 middle = transform * centre;
            const glm::vec3 extent =
                glm::abs(transform[0]) * half.x + glm::abs(transform[1]) * half.y + glm::abs(transform[2]) * half.z;
            moved.add({middle - extent, middle + extent});
        };
        if (m_joints.empty()) {
            addThrough(m_toWorld);
        }
        std::ranges::for_each(m_joints, [&](int joint) { addThrough(m_transforms[size_t(joint)]); });
        return moved;
    }

private:
    const std::vector<int>& m_joints;
    std::span<const glm::mat4> m_transforms;
    const glm::mat4& m_toWorld;
    glm::vec3 m_shift{0};
    glm::vec3 m_slack{0};
};

TriangleTree::TriangleTree(const Mesh& mesh, std::span<const MorphDelta> morphs) {
    // The upper half of each entry is the triangle's Morton code, and the lower its number.
    constexpr unsigned half = 32;
    std::map<std::vector<int>, std::vector<std::uint64_t>> byMovers;
    std::vector<int> movers;
    for (size_t triangle = 0; triangle < mesh.indices.size() / 3; ++triangle) {
        listMovers(mesh, triangle, movers);
        const std::uint64_t code = mortonCode(mesh.vertices[mesh.indices[3 * triangle]].position, mesh.bounds);
        byMovers[movers].push_back(code << half | triangle);
    }
    for (auto& [joints, entries] : byMovers) {
        std::ranges::sort(entries);
        const auto first = std::uint32_t(m_triangles.size());
        std::ranges::transform(entries, std::back_inserter(m_triangles),
                               [](std::uint64_t it) { return std::uint32_t(it); });
        Group& group = m_groups.emplace_back(joints);
        group.root = addBox(mesh, first, std::uint32_t(entries.size()));
        if (std::erase(group.joints, -1) == 0) {
            continue;
        }
        for (const std::uint32_t triangle : trianglesIn(m_boxes[group.root])) {
            for (const std::uint32_t index : std::span(mesh.indices).subspan(size_t(3) * triangle, 3)) {
                const glm::vec2 range = mesh.vertices[index].morphs;
                for (const MorphDelta& delta : morphs.subspan(size_t(range.x), size_t(range.y))) {
                    group.moves.try_emplace(size_t(delta.shape), glm::vec3(0), glm::vec3(0))
                        .first->second.add(delta.position);
                }
            }
        }
    }
    QSet<int> seen;
    for (const Vertex& vertex : mesh.isSkinned ? std::span(mesh.vertices) : std::span<const Vertex>()) {
        if (const int joint = int(vertex.joints.x); !seen.contains(joint)) {
            seen << joint;
            m_firstJoints.push_back(joint);
        }
    }
}

std::uint32_t TriangleTree::addBox(const Mesh& mesh, std::uint32_t first, std::uint32_t count) {
    const auto index = std::uint32_t(m_boxes.size());
    Box box = m_boxes.emplace_back(Bounds(), first, count);
    if (count > mostInLeaf) {
        const std::uint32_t firstChild = addBox(mesh, first, count / 2);
        box.secondChild = addBox(mesh, first + count / 2, count - count / 2);
        box.atRest = m_boxes[firstChild].atRest;
        box.atRest.add(m_boxes[box.secondChild].atRest);
    } else {
        for (const std::uint32_t triangle : trianglesIn(box)) {
            for (const std::uint32_t corner : std::span(mesh.indices).subspan(size_t(3) * triangle, 3)) {
                box.atRest.add(mesh.vertices[corner].position);
            }
        }
    }
    m_boxes[index] = box;
    return index;
}

std::span<const std::uint32_t> TriangleTree::trianglesIn(const Box& box) const {
    return std::span(m_triangles).subspan(box.first, box.count);
}

const TriangleTree& TriangleTree::of(const Scene& scene, const Instance& instance) {
    QMutexLocker lock(&keptTrees().mutex);
    KeptTrees::Entry& kept = keptTrees().byMesh[instance.mesh];
    lock.unlock();
    std::call_once(kept.isMade, [&] {
        kept.tree = std::make_unique<const TriangleTree>(*instance.mesh,
                                                         std::span(*scene.morphDeltas).subspan(instance.first.delta));
    });
    return *kept.tree;
}

void TriangleTree::releaseUnused() {
    const QMutexLocker lock(&keptTrees().mutex);
    std::erase_if(keptTrees().byMesh, [](const auto& entry) { return entry.first.expired(); });
}

Bounds TriangleTree::bounds(const Scene& scene, const Pose& pose, const Instance& instance) const {
    constexpr int mostOpened = 600;
    struct Waiting {
        float overhang; ///< When it was last measured, since when it can only have shrunk.
        Bounds bounds;
        std::uint32_t box;
        const PosedGroup* group;

        bool operator<(const Waiting& other) const { return overhang < other.overhang; }
    };
    const Mesh& mesh = *instance.mesh;
    Bounds found;
    const auto addVertex = [&](std::uint32_t index) {
        found.add(worldPosition(scene, pose, instance, instance.transform, mesh.vertices[index]));
    };
    std::priority_queue<Waiting> waiting;
    const auto consider = [&](const Bounds& bounds, std::uint32_t box, const PosedGroup* group) {
        if (const float out = overhang(bounds, found); out > 0) {
            waiting.push({out, bounds, box, group});
        }
    };
    std::vector<PosedGroup> groups;
    groups.reserve(m_groups.size());
    std::ranges::for_each(mesh.indices | std::views::take(1), addVertex);
    for (const Group& group : m_groups) {
        const PosedGroup& posed = groups.emplace_back(group, pose, instance);
        consider(posed.boundsOf(m_boxes[group.root]), group.root, &posed);
    }
    for (int opened = 0; !waiting.empty() && opened < mostOpened;) {
        const auto [measured, bounds, index, group] = waiting.top();
        waiting.pop();
        if (overhang(bounds, found) < measured) {
            consider(bounds, index, group);
            continue;
        }
        ++opened;
        const Box& box = m_boxes[index];
        if (box.secondChild != 0) {
            for (const std::uint32_t child : {index + 1, box.secondChild}) {
                consider(group->boundsOf(m_boxes[child]), child, group);
            }
            continue;
        }
        for (const std::uint32_t triangle : trianglesIn(box)) {
            std::ranges::for_each(std::span(mesh.indices).subspan(size_t(3) * triangle, 3), addVertex);
        }
    }
    for (; !waiting.empty(); waiting.pop()) {
        found.add(waiting.top().bounds);
    }
    return found;
}

void TriangleTree::visitAlong(const Ray& ray, const Pose& pose, const Instance& instance,
                              const std::function<void(size_t)>& visit) const {
    std::vector<std::uint32_t> waiting;
    for (const Group& group : m_groups) {
        const PosedGroup posed(group, pose, instance);
        for (waiting = {group.root}; !waiting.empty();) {
            const std::uint32_t index = waiting.back();
            const Box& box = m_boxes[index];
            waiting.pop_back();
            if (!meets(ray, posed.boundsOf(box))) {
                continue;
            }
            if (box.secondChild != 0) {
                waiting.insert(waiting.end(), {index + 1, box.secondChild});
            } else {
                std::ranges::for_each(trianglesIn(box), visit);
            }
        }
    }
}

Instance posedByTree(const Scene& scene, const Pose& pose, Instance instance) {
    const TriangleTree& tree = TriangleTree::of(scene, instance);
    instance.transform = transformOf(pose, instance, tree.firstJoints());
    instance.bounds = instance.isShrunkAway() ? Bounds() : tree.bounds(scene, pose, instance);
    return instance;
}

bool meets(const Ray& ray, const Bounds& bounds) {
    // The margin keeps rounding from losing a flat box, or a triangle at the very edge of one.
    const float margin = 1e-5f * (bounds.radius() + glm::length(bounds.centre()));
    float enters = 0;
    float leaves = std::numeric_limits<float>::max();
    for (int axis = 0; axis < 3; ++axis) {
        const float toLow = (bounds.low[axis] - margin - ray.origin[axis]) / ray.direction[axis];
        const float toHigh = (bounds.high[axis] + margin - ray.origin[axis]) / ray.direction[axis];
        enters = std::max(enters, std::min(toLow, toHigh));
        leaves = std::min(leaves, std::max(toLow, toHigh));
    }
    return enters <= leaves && !bounds.isEmpty();
}

} // namespace celsmith
